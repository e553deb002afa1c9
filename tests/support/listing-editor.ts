import { expect } from 'vitest';

/** A seller at work on one listing's properties, through the API. */
export class ListingEditor {
  rig;
  listing;
  report;

  constructor(rig, listing) {
    Object.assign(this, { rig, listing });
  }

  static async open(rig, product) {
    const editor = new ListingEditor(rig, (await rig.seller.product(product)).listings[0]);
    await editor.refresh();
    return editor;
  }

  get reportPath() {
    return `/api/product-listings/${this.listing.id}/remote-properties`;
  }

  get updatePath() {
    return `/api/remote-properties/update/${this.listing.id}`;
  }

  async refresh() {
    this.report = await this.rig.seller.get(`${this.reportPath}/fresh`);
    return this.report;
  }

  body(attributes) {
    return { productType: this.report.productType, attributes };
  }

  load(what = 'update') {
    const { channel, locator } = this.listing;
    return this.rig.seller.get(
      `/api/remote-properties/load-${what}/${channel}/${encodeURIComponent(locator)}`,
    );
  }

  validate(attributes) {
    return this.rig.seller.post(`${this.updatePath}/validate`, this.body(attributes));
  }

  save(attributes) {
    return this.rig.seller.put(this.updatePath, this.body(attributes));
  }

  start(attributes) {
    return this.rig.seller.post(this.updatePath, this.body(attributes));
  }

  reaches(status) {
    return this.rig.until(async () => {
      const update = await this.load();
      expect(update).toMatchObject({ status });
      return update;
    });
  }

  async send(attributes, outcome = 'applied') {
    await this.start(attributes);
    return this.reaches(outcome);
  }
}

/** An Amazon attribute as a form gives it, without the parts that nobody types. */
export function entries(...values) {
  return values.map((value) => ({ value }));
}
