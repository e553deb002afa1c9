import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { NewAccount, SetupState } from '../../../domain/wire/auth.ts';
import { readableCode, sameSecret } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { createAccount, type MemberIds } from '../accounts/commands.ts';
import { realAccounts } from '../accounts/queries.ts';

export interface Visitor {
  onLoopback: boolean;
  code?: string;
}

export interface Demo {
  /** Builds the shop if it is not running yet, and gives its owner. */
  open: () => Promise<MemberIds>;
  /** Stops the shop and deletes it. */
  close: () => Promise<void>;
}

/** Guards the page that makes the first account, and the way into the demo shop. */
export class FirstRun {
  /** Printed in the terminal. It proves that a visitor from elsewhere is the operator. */
  readonly code = readableCode(3);
  readonly #services: Services;
  readonly #demo: Demo;
  readonly #demoForAll: boolean;
  #lastAttempt: Promise<unknown> = Promise.resolve();

  constructor(services: Services, demo: Demo, demoForAll: boolean) {
    this.#services = services;
    this.#demo = demo;
    this.#demoForAll = demoForAll;
  }

  async isOpen(): Promise<boolean> {
    return (await realAccounts(this.#services.database.db)).length === 0;
  }

  async state(visitor: Visitor): Promise<Pick<SetupState, 'open' | 'codeRequired' | 'demo'>> {
    const open = await this.isOpen();
    return { open, codeRequired: open && !visitor.onLoopback, demo: open || this.#demoForAll };
  }

  /** Attempts take turns, so two sent at once cannot both find the page open. */
  createFirstAccount(visitor: Visitor, input: NewAccount): Promise<MemberIds> {
    const attempt = this.#lastAttempt.then(async () => {
      await this.#admit(visitor);
      const owner = await createAccount(this.#services, input);
      if (!this.#demoForAll) await this.#demo.close();
      return owner;
    });
    this.#lastAttempt = attempt.catch(() => undefined);
    return attempt;
  }

  async enterDemo(visitor: Visitor): Promise<MemberIds> {
    if (!this.#demoForAll) await this.#admit(visitor);
    return this.#demo.open();
  }

  async #admit({ onLoopback, code = '' }: Visitor): Promise<void> {
    if (!(await this.isOpen())) {
      throw new Refusal('setup_closed', 'This server already has an account. Log in instead.');
    }
    if (!onLoopback && !sameSecret(code.trim().toUpperCase(), this.code)) {
      throw invalidField('code', 'Enter the set-up code that the server printed when it started.');
    }
  }
}
