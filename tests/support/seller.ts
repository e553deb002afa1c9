import { randomUUID } from 'node:crypto';
import { Client } from './client.ts';
import { eventually } from './eventually.ts';

/** What a seller does through the API, in the words that tests read best in. */
export class Seller extends Client {
  /** The same sign-in at another server, as behind a load balancer. */
  at(url) {
    const { cookies, csrfToken, identity } = this;
    return Object.assign(new Seller(url), { cookies, csrfToken, identity });
  }

  async addProduct(sku, quantity = 0, more = {}) {
    return (
      await this.post('/api/products', {
        sku,
        title: `Title of ${sku}`,
        price: '10.00',
        quantity,
        ...more,
      })
    ).product;
  }

  async addPack(sku, parts) {
    const pack = await this.addProduct(sku);
    await this.post(`/api/product-components/${pack.id}`, {
      components: parts.map(([{ id }, quantity]) => ({ product_id: id, quantity })),
    });
    return pack;
  }

  async product({ id }) {
    return (await this.get(`/api/products/${id}`)).product;
  }

  async stock(product) {
    const { quantity, on_hand, reserved } = await this.product(product);
    return { quantity, on_hand, reserved };
  }

  async quantity(product) {
    return (await this.product(product)).quantity;
  }

  async ledger({ id }) {
    return (await this.get(`/api/products/${id}/movements`)).movements.data.reverse();
  }

  async addOrder(product, quantity = 1, more = {}) {
    const lines = [{ product_id: product.id, quantity, price: '10.00' }];
    return (await this.post('/api/orders/manual', { lines, ...more })).order;
  }

  async order({ id }) {
    return (await this.get(`/api/orders/${id}`)).order;
  }

  async orders(query = '') {
    return (await this.get(`/api/orders?${query}`)).orders.data.reverse();
  }

  /** Throws unless each move is accepted. */
  async mark(order, ...statuses) {
    for (const markAs of statuses) {
      const { success, message } = await this.post('/api/orders/status-update', {
        orders: String(order.id),
        markAs,
      });
      if (!success) throw new Error(message);
    }
  }

  async push(...mutations) {
    const body = {
      ...this.owner,
      mutations: mutations.map((mutation) => ({ id: randomUUID(), ...mutation })),
    };
    return (await this.post('/api/sync/push', body)).results;
  }

  /** Pushes one command and gives its receipt. */
  async command(name, args, envelope = {}) {
    return (await this.push({ name, args, ...envelope }))[0];
  }

  pull(cursor?, pending = []) {
    return this.post('/api/sync/pull', { ...this.owner, cursor, pending });
  }

  async finished(task) {
    return eventually(async () => {
      const current = (await this.get(`/api/tasks/${task.id}`)).task;
      return current.status !== 'running' && current;
    });
  }

  upload(text, query = '') {
    const form = new FormData();
    form.set('file', new Blob([text]), 'products.csv');
    return this.send('POST', `/api/product-csv-update${query}`, form);
  }

  async importFile(text) {
    const { body } = await this.upload(text);
    return this.finished((await this.post(`/api/product-csv-update/${body.file_id}`, {})).task);
  }

  async channel({ id }) {
    return (await this.get(`/api/channels/${id}`)).channel;
  }

  async importListings(channel) {
    return this.finished((await this.post(`/api/remote-listings/init-job/${channel.id}`)).task);
  }

  /** Connects a storefront, waits for its first poll, and imports its listings. */
  async connect(storefront, options = {}) {
    const body = {
      type: 'oblivia',
      internalName: 'Web store',
      enablePush: true,
      settings: storefront.settings,
      ...options,
    };
    const { channel } = await this.post('/api/channels', body);
    await eventually(async () => (await this.channel(channel)).orders_fetched_at);
    await this.importListings(channel);
    return channel;
  }
}
