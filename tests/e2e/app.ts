import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

/** The app in one tab, in the words of the person using it. */
export class App {
  page;
  url;

  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  open(path) {
    return this.page.goto(this.url + path);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  card(name) {
    return this.page.getByRole('region', { name, exact: true });
  }

  row(text) {
    return this.page.getByRole('row').filter({ hasText: text });
  }

  get sync() {
    return this.page.getByRole('button', { name: /^Sync:/ });
  }

  /** For example "Offline, 4 waiting". */
  expectSync(text, options?) {
    return expect(this.sync).toHaveAccessibleName(`Sync: ${text}`, options);
  }

  async fill(values) {
    for (const [label, value] of Object.entries(values))
      await this.page.getByLabel(label, { exact: true }).fill(value);
  }

  async submitLogin({ credentials }, more = {}) {
    // The profile has a Login ID field too, and stays for a moment after Log Out.
    await this.button('Log In').waitFor();
    await this.fill({ 'Login ID': credentials.username, Password: credentials.password, ...more });
    await this.button('Log In').click();
  }

  /** Logs in and waits for the first download. A new tab skips the form, which saves starting the app twice. */
  async logIn(user, path?) {
    if (this.page.url() !== 'about:blank') return this.logInByForm(user, path);
    const { request } = this.page;
    const { 'x-csrf-token': token } = (await request.get(`${this.url}/api/csrf-refresh`)).headers();
    const options = { data: user.credentials, headers: { 'x-csrf-token': token } };
    await expect(await request.post(`${this.url}/api/login`, options)).toBeOK();
    await this.goTo(path ?? '/');
  }

  async logInByForm(user, path?) {
    await this.open('/login');
    await this.submitLogin(user);
    await this.expectSync('Online');
    if (path) await this.goTo(path);
  }

  /** Opens a page and waits until its first sync has ended. */
  async goTo(path) {
    await this.open(path);
    await this.expectSync('Online');
  }

  async chooseFromUserMenu(item) {
    await this.page.getByRole('button', { name: /^Menu for/ }).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** Waits until the service worker has stored the whole app and controls this tab. */
  installed() {
    return this.page.waitForFunction(
      () => navigator.serviceWorker.controller?.state === 'activated',
    );
  }

  async pack(...numbers) {
    for (const number of numbers) {
      await this.button(`Mark packed: ${number}`).click();
      await expect(this.button(`Mark shipped: ${number}`)).toBeVisible();
    }
  }

  async adjustStock(delta) {
    await this.button('Adjust').click();
    await this.fill({ Change: String(delta) });
    await this.button('Adjust stock').click();
    await expect(this.page.getByRole('dialog')).toBeHidden();
  }

  async chooseImportFile(file) {
    await this.open('/products/csv-update');
    await this.page.locator('input[type=file]').setInputFiles(file);
  }

  async download(button = this.button('Export CSV')) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
  }

  /** Everything in this browser's IndexedDB for one user, by table. */
  stored({ owner }) {
    return this.page.evaluate(async (name) => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const db = await result(indexedDB.open(name));
      const tables = {};
      for (const table of db.objectStoreNames)
        tables[table] = await result(db.transaction(table).objectStore(table).getAll());
      db.close();
      return tables;
    }, `packhouse-${owner.accountId}-${owner.userId}`);
  }
}

export function csvFile(text) {
  return { name: 'products.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
}
