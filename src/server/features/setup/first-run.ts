import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { DAY_MS } from '../../../domain/time.ts';
import type { NewAccount, SetupState } from '../../../domain/wire/auth.ts';
import { readableCode, sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { createAccount, type MemberIds } from '../accounts/commands.ts';
import { realAccounts } from '../accounts/queries.ts';
import { issueTicket } from '../auth/tickets.ts';

const CODE_LIFETIME_MS = 365 * DAY_MS;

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
  readonly #services: Services;
  readonly #demo: Demo;
  readonly #demoForAll: boolean;

  constructor(services: Services, demo: Demo, demoForAll: boolean) {
    this.#services = services;
    this.#demo = demo;
    this.#demoForAll = demoForAll;
  }

  /**
   * Gives a code to print in the terminal, which proves that a visitor from elsewhere is the
   * operator. It is good on every server, until one starts alone. Null once an account exists.
   */
  async issueCode(): Promise<string | null> {
    const { database, peers, clock } = this.#services;
    if (await peers.isAlone())
      await database.db.deleteFrom('tickets').where('kind', '=', 'setup-code').execute();
    if (!(await this.#isOpen())) return null;
    const token = readableCode(3);
    const ticket = {
      kind: 'setup-code',
      user_id: null,
      token,
      lifetimeMs: CODE_LIFETIME_MS,
    } as const;
    await issueTicket(database.db, clock().toISOString(), ticket);
    return token;
  }

  async #isOpen(): Promise<boolean> {
    return (await realAccounts(this.#services.database.db)).length === 0;
  }

  async state(visitor: Visitor): Promise<Pick<SetupState, 'open' | 'codeRequired' | 'demo'>> {
    const open = await this.#isOpen();
    const demo = (open || this.#demoForAll) && (await this.#services.peers.isAlone());
    return { open, codeRequired: open && !visitor.onLoopback, demo };
  }

  /** Attempts take turns, so two sent at once cannot both find the page open. */
  createFirstAccount(visitor: Visitor, input: NewAccount): Promise<MemberIds> {
    return this.#services.peers.exclusively('first-account', async () => {
      await this.#admit(visitor);
      const owner = await createAccount(this.#services, input);
      if (!this.#demoForAll) await this.#demo.close();
      return owner;
    });
  }

  async enterDemo(visitor: Visitor): Promise<MemberIds> {
    if (!this.#demoForAll) await this.#admit(visitor);
    return this.#demo.open();
  }

  async #admit({ onLoopback, code = '' }: Visitor): Promise<void> {
    if (!(await this.#isOpen())) {
      throw new Refusal('setup_closed', 'This server already has an account. Log in instead.');
    }
    if (!onLoopback && !(await this.#isIssued(code.trim().toUpperCase()))) {
      throw invalidField('code', 'Enter the set-up code that the server printed when it started.');
    }
  }

  async #isIssued(code: string): Promise<boolean> {
    const ticket = this.#services.database.db
      .selectFrom('tickets')
      .select('id')
      .where((eb) => eb.and({ kind: 'setup-code', token_hash: sha256(code) }));
    return (await ticket.executeTakeFirst()) !== undefined;
  }
}
