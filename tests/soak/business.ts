import { randomUUID } from 'node:crypto';
import { OrderStatus, SHIPPABLE_STATUSES } from '../../src/domain/orders/status.ts';
import { readOrdersIn } from '../../src/offline/mirror.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { createAccountByCli, OWNER } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { nodeDevice } from '../support/node-device.ts';
import { linkPlatform, PLATFORMS } from '../support/platforms.ts';
import { Seller } from '../support/seller.ts';

export const OPENING_STOCK = 900;
const SKUS = ['MUG', 'CAP', 'TEE', 'BAG', 'PEN', 'JAR'];
const ACCOUNT_ID = 1;

/** Etsy's refresh token works once, so a kill at the wrong moment rightly needs a person to sign in. */
export const ALL_CHANNELS = [...PLATFORMS.filter(({ name }) => !/Etsy/.test(name)), Storefront];
export const FEW_CHANNELS = ALL_CHANNELS.filter(({ name }) => /Shopify|Woo|Storefront/.test(name));

/** A seller's buyers, packers and script, and a record of all that they did and were told. */
export class Business {
  products = [];
  stores = [];
  devices = [];
  /** Each sale on a platform, with `isAcknowledged` once a webhook for it was answered 200. */
  sales = [];
  /** By id, each command that a device queued, with the `receipts` that it was given. */
  commands = new Map();
  /** Each order that the script sent, with the `answer` if one came. */
  manualOrders = [];
  onPush = () => undefined;
  seller;

  async open(channels, server, dataDir, clock) {
    for (const Platform of channels) {
      const platform = await new Platform({ name: 'Fern', clock }).listen();
      this.stores.push({ platform });
      const { url, origins } = platform;
      server.standIns.push({ accountId: ACCOUNT_ID, simulator: { url, origins } });
    }
    await createAccountByCli({ dataDir });
    await server.start();

    const signIn = () => new Seller(server.url).logIn(OWNER, { remember: true });
    this.seller = await signIn();
    for (const sku of SKUS) this.products.push(await this.seller.addProduct(sku, OPENING_STOCK));
    await Promise.all(this.stores.map((store, index) => this.#connect(store, index)));
    for (let count = 0; count < 3; count++) this.devices.push(this.#device(await signIn(), clock));
  }

  async #connect(store, index) {
    const { platform } = store;
    for (const { sku, title, price, quantity } of this.products)
      platform.shop.list({ id: sku, sku, title, price, quantity });
    store.channel = await linkPlatform(this.seller, platform, `${platform.type} ${index}`);

    // Only a storefront's webhook always holds the order itself.
    if (platform.type !== 'oblivia') return;
    await eventually(() => platform.webhookUrl);
    const deliver = platform.deliver.bind(platform);
    platform.deliver = async (order) => {
      const status = await deliver(order);
      const sale = this.sales.find(({ buyer }) => buyer === order.address.name);
      if (status === 200) sale.isAcknowledged = true;
      return status;
    };
  }

  #device(client, clock) {
    const device = nodeDevice(client, async (send, path) => {
      if (!device.isOnline) throw new Error('There is no network.');
      const answering = send();
      if (path === '/api/sync/push') this.onPush();
      const response = await answering;
      if (path === '/api/sync/push' && response.ok) await this.#noteReceipts(response.clone());
      return response;
    });
    return Object.assign(device, { clock, isOnline: true, labelled: new Set() });
  }

  async #noteReceipts(response) {
    for (const receipt of (await response.json()).results)
      this.commands.get(receipt.id).receipts.push(receipt);
  }

  sell(random) {
    const selling = this.stores.filter(({ channel }) => !channel.noOrders);
    const storefronts = selling.filter(({ platform }) => platform.type === 'oblivia');
    const { platform, channel } = random.pick(random.chance(0.3) ? storefronts : selling);
    const { sku } = random.pick(this.products);
    const [buyer, quantity] = [`Buyer N${this.sales.length}`, random.between(1, 2)];
    const address = { name: buyer, line1: '12 Example Street', city: 'Portland' };
    const { id } = platform.shop.sell({
      items: [{ listingId: sku, quantity }],
      address: { ...address, region: 'OR', postal_code: '97201', country: 'US' },
    });
    this.sales.push({ id, channel: channel.id, buyer, sku, quantity });
  }

  /** A script has no outbox. It sends each order once, and notes what it hears. */
  async enterOrder(random) {
    const { id: product_id, sku } = random.pick(this.products);
    const order = { external_id: `script-${this.manualOrders.length}`, sku };
    this.manualOrders.push(order);
    order.answer = await this.seller
      .send('POST', '/api/orders/manual', {
        external_id: order.external_id,
        lines: [{ product_id, quantity: 1, price: '10.00' }],
      })
      .catch(() => undefined);
  }

  /** A packer does one thing, judged by what their own device shows, and the device tries to sync. */
  async work(random, device) {
    if (random.chance(0.1)) device.isOnline = !device.isOnline;
    const open = await readOrdersIn(device.db, SHIPPABLE_STATUSES);
    const own = open.filter(({ id }) => this.#shipperOf(id) === device);
    const choice = random.chance(0.6) ? own : open.slice(0, 20);
    const order = choice[random.between(0, choice.length - 1)];
    for (const [name, args] of this.#commandsFor(random, device, order))
      this.commands.set(await device.queue(name, args), { name, args, receipts: [] });
    await this.sync(device);
  }

  async sync(device) {
    device.outcome = (await device.drain()).outcome;
  }

  /** Anyone may pack an order, which makes for conflicts, but each has one person who ships it. */
  #shipperOf(orderId) {
    return this.devices[orderId % this.devices.length];
  }

  #commandsFor(random, device, order) {
    const productId = random.pick(this.products).id;
    if (!order || random.chance(0.3)) {
      const delta = random.pick([-2, -1, 3, 7]);
      return [['stock.adjust', { productId, delta, reason: randomUUID() }]];
    }
    const { id: orderId, status: from } = order;
    if (device === this.#shipperOf(orderId)) {
      const ship = ['order.setStatus', { orderId, from, to: OrderStatus.Shipped }];
      if (device.labelled.has(orderId)) return [ship];
      device.labelled.add(orderId);
      const tracking = { client_id: randomUUID(), number: trackingOf(order), carrier: 'USPS' };
      return [['order.addTracking', { orderId, ...tracking }], ship];
    }
    return from === OrderStatus.Ready && random.chance(0.3)
      ? [['order.setStatus', { orderId, from, to: OrderStatus.Packed }]]
      : [['order.addNote', { orderId, client_id: randomUUID(), content: 'Note' }]];
  }

  async close() {
    await Promise.all(this.stores.map(({ platform }) => platform.stop()));
  }
}

export function trackingOf({ id }) {
  return `94001118992231974${String(id).padStart(5, '0')}`;
}
