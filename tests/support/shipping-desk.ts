import { PDFDocument } from '@cantoo/pdf-lib';
import { eventually } from './eventually.ts';

const STORE = {
  company: 'Fern & Ridge',
  address: '410 Sawmill Road',
  city: 'Bend',
  state: 'OR',
  postalCode: '97701',
};

export const HOME = {
  name: 'Maya Chen',
  address: '12 Maple Avenue',
  city: 'Portland',
  state: 'OR',
  postalCode: '97205',
  country: 'USA',
};

/** Rates and auto-buy's ceiling end with the account's day, so tests keep hours away from its midnight. */
export function shippingSettings() {
  const hour = new Date().getUTCHours();
  const timezone = hour >= 6 && hour < 18 ? 'America/New_York' : 'Pacific/Honolulu';
  return { store_address: STORE, timezone };
}

export async function connectPostage(server, seller, provider) {
  server.simulate(seller, provider);
  const settings = { enable_shipping: true, enable_stamps: true, ...shippingSettings() };
  await seller.post('/api/configurations/batch', settings);
  await seller.post('/api/shipping/account', {
    provider: provider.type,
    settings: provider.settings,
  });
  if (!provider.consent) return;
  const { url } = await seller.get('/api/shipping/account/oauth-login-url');
  await seller.post('/api/shipping/account/oauth', { url: provider.consent(url) });
}

/** The size of each page, in points. */
export async function pagesOf(bytes) {
  const document = await PDFDocument.load(bytes);
  return document.getPages().map((page) => `${page.getWidth()}x${page.getHeight()}`);
}

/** What a seller does about postage through the API. Calls that may be refused give the whole answer. */
export class ShippingDesk {
  seller;
  office;
  product;

  constructor(seller, provider, product) {
    this.seller = seller;
    this.office = provider.office;
    this.product = product;
  }

  /** Four pounds by Priority Mail, which costs 17.60. */
  order(address = {}, more = {}) {
    const shippingAddress = { ...HOME, ...address };
    const details = { shippingAddress, shippingMethod: 'Priority', ...more };
    return this.seller.addOrder(this.product, 1, details);
  }

  rate({ id }, request = {}) {
    return this.seller.send('POST', `/api/shipping/${id}/rates`, request);
  }

  async rateId(order, request = {}) {
    return (await this.seller.post(`/api/shipping/${order.id}/rates`, request)).recommended;
  }

  buy({ id }, rateId, more = {}, user = this.seller) {
    return user.send('POST', `/api/shipping/${id}/purchase`, { rateId, ...more });
  }

  async label(order, request = {}) {
    const rateId = await this.rateId(order, request);
    return this.seller.post(`/api/shipping/${order.id}/purchase`, { rateId });
  }

  cancel({ orderId, id }) {
    return this.seller.send('DELETE', `/api/shipping/${orderId}/purchase/${id}`);
  }

  addFunds(amount, key?) {
    return this.seller.send('POST', '/api/shipping/balance', { amount, key });
  }

  async labels({ id }) {
    return (await this.seller.get(`/api/shipping/${id}/labels`)).labels;
  }

  async balance() {
    return (await this.seller.get('/api/shipping/balance')).balance;
  }

  async payments() {
    return (await this.seller.get('/api/shipping/payments')).payments.data.reverse();
  }

  async statement() {
    return (await this.payments()).map(({ kind, amount, status }) => `${kind} ${amount} ${status}`);
  }

  /** The statement, once the server has stopped asking about any payment. */
  settled() {
    return eventually(async () => {
      const statement = await this.statement();
      return !statement.some((line) => line.endsWith('sending')) && statement;
    });
  }

  /** Fetches a link without signing in. Gives its pages, or the status that refused it. */
  async open(path) {
    const response = await fetch(this.seller.url + path);
    const bytes = await response.arrayBuffer();
    return response.ok ? pagesOf(bytes) : response.status;
  }

  print({ id, token }, query = '') {
    return this.open(`/ttl-tokens/shipping-labels/${id}/${token}${query}`);
  }
}
