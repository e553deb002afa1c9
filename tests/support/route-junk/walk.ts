import { Client } from '../client.ts';
import { callsTo, send } from './calls.ts';
import { fenceIn, holdJobs } from './server.ts';
import { castFor } from './valid.ts';
import { watchWrites } from './writes.ts';

const isRejection = ({ text }) =>
  text.includes('"outcome":"rejected"') && !text.includes('"outcome":"applied"');

/** A rejected command gets its receipt, and a channel that no longer lets us in is marked so. */
function mayWrite(answer) {
  if (isRejection(answer)) return ['accounts', 'receipts'];
  return answer.text.includes('"code":"channel_unavailable"') ? ['channels'] : [];
}

function faultIn(answer, written) {
  const { status, text } = answer;
  if (status >= 500) return `answered ${status}`;
  if (status >= 400 && !/^\{"success":false,"code":"\w+","message":"[^"]/.test(text))
    return `refused without a reason: ${status} ${text}`;

  const kept = written.filter((table) => !mayWrite(answer).includes(table));
  const isRefusal = status >= 400 || isRejection(answer);
  return isRefusal && kept.length > 0 ? `wrote to ${kept}, and said ${text}` : undefined;
}

/** Sends junk to routes as the owner of an account, one call at a time, and notes what goes wrong. */
export class JunkWalk {
  faults = [];
  /** The targets that said yes at least once. */
  accepting = new Set();
  #server;
  #account;
  #visitor;
  #owner;
  #colleague;
  #takeWritten;

  static async prepare(server, account, demo, tables) {
    const walk = new JunkWalk();
    walk.#server = server;
    walk.#account = account;
    walk.#takeWritten = await watchWrites(server.services.database, tables);
    fenceIn(server.services.outbound, demo, (address) => walk.faults.push(`called ${address}`));
    walk.#visitor = new Client(server.url);
    await walk.#visitor.get('/api/csrf-refresh');
    walk.#colleague = await server.colleague(account, []);
    await walk.#signIn();
    return walk;
  }

  async through(targets, { seed, numRuns }) {
    const { services, clock } = this.#server;
    for (const [index, target] of targets.entries()) {
      const release = await holdJobs(services);
      const cast = await castFor(target, this.#server, this.#account.ids);
      const people = { owner: this.#owner.owner, colleague: this.#colleague.owner };
      const runs = { seed: seed * 1000 + index, numRuns };
      await this.#takeWritten();
      for (const call of callsTo(target, { cast, ...people, today: clock() }, runs))
        await this.#try(target, call);
      release();
    }
    (await holdJobs(services))();
    this.#noteLoggedErrors('the last jobs');
  }

  async #signIn() {
    this.#owner = await this.#server.colleague(this.#account, [], { role: 'owner' });
    await this.#takeWritten();
  }

  async #try(target, call) {
    const what = `${target.name} ${JSON.stringify(call).slice(0, 700)}`;
    const isPublic = target['x-access'] === 'public';
    const answer = await send(isPublic ? this.#visitor : this.#owner, target, call).catch((cause) =>
      Promise.reject(new Error(`No answer came to ${what}`, { cause })),
    );

    const fault = faultIn(answer, await this.#takeWritten());
    if (fault) this.faults.push(`${what}: ${fault}`);
    this.#noteLoggedErrors(what);
    if (answer.status === 200 && !isRejection(answer)) this.accepting.add(target);
    // Some routes end the caller's own sign-in.
    if (!isPublic && answer.text.includes('"code":"not_signed_in"')) await this.#signIn();
  }

  /** No mail server can be reached from here, so mail is expected to fail. */
  #noteLoggedErrors(what) {
    for (const entry of this.#server.logs.splice(0))
      if (entry.level >= 50 && entry.job?.name !== 'mail.send')
        this.faults.push(`${what}: logged ${JSON.stringify(entry).slice(0, 1000)}`);
  }
}
