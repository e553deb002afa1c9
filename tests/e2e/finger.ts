import { expect } from '@playwright/test';

/** WCAG's least size for a target, in CSS pixels. */
const LEAST_TARGET = 24;

/** Works a touch screen as `Keyboard` works a desk: whatever is used has to fit the screen and a finger. */
export class Finger {
  page;

  constructor(page) {
    this.page = page;
  }

  async tap(target) {
    await expect(target).toBeEnabled();
    const fit = await target.evaluate((element) => {
      const { right, height } = (
        element.closest('label, [role=row]') ?? element
      ).getBoundingClientRect();
      const main = document.querySelector('main');
      return { height, beyond: Math.max(right - innerWidth, main.scrollWidth - main.clientWidth) };
    });
    expect.soft(fit.beyond, `${target} or its screen is too wide`).toBeLessThanOrEqual(0);
    expect.soft(fit.height, `${target} is too small`).toBeGreaterThanOrEqual(LEAST_TARGET);
    await target.tap();
  }

  press(name, role = 'button') {
    return this.tap(this.page.getByRole(role, { name, exact: typeof name === 'string' }).first());
  }

  /** Replaces a field's text, or picks a list's option by its first letters. */
  async type(values, within = this.page) {
    for (const [label, text] of Object.entries(values)) {
      const field = within.getByLabel(label, { exact: true });
      if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) {
        const option = field.getByRole('option', { name: new RegExp(`^${text}`) }).first();
        await field.selectOption({ label: await option.textContent() });
      } else {
        await field.fill(text.trimEnd());
        if (text.endsWith('\n')) await field.press('Enter');
      }
    }
  }

  /** Opens a screen, order or product through the search. */
  async open(words, heading = words) {
    await expect(this.page.getByRole('dialog')).toBeHidden();
    await this.tap(this.page.getByRole('banner').getByRole('button', { name: /^Search/ }));
    await this.page.getByRole('combobox', { name: /^Find a product/ }).fill(words);
    await this.press(new RegExp(words), 'option');
    await expect(this.page.getByRole('heading', { level: 1 })).toContainText(heading);
  }
}
