import { Refusal } from '../../../domain/refusal.ts';
import { START_UP } from '../../peers/peers.ts';
import type { Services } from '../../services.ts';
import type { MemberIds } from '../accounts/commands.ts';
import type { Demo } from './first-run.ts';

export interface RunningDemo {
  owner: MemberIds;
  stop: () => Promise<void>;
}

/**
 * The demo shop, built on first use. Its storefronts live in memory, so it ends with the server. It
 * needs that server to be alone, since any other would send its calls to the real platforms.
 */
export function demoOnDemand(services: Services): Demo {
  let running: Promise<RunningDemo> | undefined;

  async function start(): Promise<RunningDemo> {
    if (!(await services.peers.isAlone()))
      throw new Refusal('in_use', 'The demo shop needs a server that has its database by itself.');
    await deleteDemoAccounts(services);
    const { startDemoShop } = await import('../../../simulators/demo/shop.ts');
    return startDemoShop(services).catch(async (error: unknown) => {
      await deleteDemoAccounts(services);
      throw error;
    });
  }

  return {
    async open() {
      running ??= services.peers.exclusively(START_UP, start).catch((error: unknown) => {
        running = undefined;
        throw error;
      });
      return (await running).owner;
    },
    async close() {
      if (!running) return;
      const demo = await running.catch(() => undefined);
      running = undefined;
      await demo?.stop();
      await deleteDemoAccounts(services);
    },
  };
}

/** A server that was killed leaves its demo account behind. That of one still running is not ours to delete. */
export async function clearAbandonedDemo(services: Services): Promise<void> {
  if (await services.peers.isAlone()) return deleteDemoAccounts(services);
  const demos = services.database.db.selectFrom('accounts').select('id').where('is_demo', '=', 1);
  if (await demos.executeTakeFirst())
    throw new Error(
      'Another server on this database is showing the demo shop, and has to be alone for that. Restart it without the demo first.',
    );
}

function deleteDemoAccounts({ database }: Services): Promise<void> {
  return database.transaction(async (db) => {
    const accounts = db.selectFrom('accounts').select('id').where('is_demo', '=', 1);
    const users = db
      .selectFrom('memberships')
      .select('user_id')
      .where('account_id', 'in', accounts);
    await db.deleteFrom('users').where('id', 'in', users).execute();
    await db.deleteFrom('accounts').where('is_demo', '=', 1).execute();
  });
}
