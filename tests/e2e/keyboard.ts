import { expect } from '@playwright/test';

const MAX_TABS = 120;

/** Works a page with keys alone: whatever is used has to be reached by Tab. */
export class Keyboard {
  page;

  constructor(page) {
    this.page = page;
  }

  async reach(target) {
    await expect(target).toBeEnabled();
    for (let tabs = 0; tabs < MAX_TABS; tabs++) {
      if (await target.and(this.page.locator(':focus')).count()) return;
      await this.page.keyboard.press('Tab');
    }
    throw new Error(`Tab does not reach ${target}.`);
  }

  async press(name, role = 'button') {
    await this.reach(this.page.getByRole(role, { name, exact: typeof name === 'string' }).first());
    await this.page.keyboard.press(role === 'checkbox' ? 'Space' : 'Enter');
  }

  /** Replaces a field's text, or picks a list's option by its first letters. */
  async type(values, within = this.page) {
    for (const [label, text] of Object.entries(values)) {
      await this.reach(within.getByLabel(label, { exact: true }));
      if (await this.page.locator(':focus:not(select)').count())
        await this.page.keyboard.press('ControlOrMeta+a');
      await this.page.keyboard.type(text);
    }
  }

  /** Opens a screen, order or product through the search. */
  async open(words, heading = words) {
    await expect(this.page.getByRole('dialog')).toBeHidden();
    await this.page.keyboard.press('ControlOrMeta+k');
    await expect(this.page.getByRole('combobox', { name: /^Find a product/ })).toBeFocused();
    await this.page.keyboard.type(`${words}\n`);
    await expect(this.page.getByRole('heading', { level: 1 })).toContainText(heading);
  }
}
