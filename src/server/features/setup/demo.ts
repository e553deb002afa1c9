import type { Services } from '../../services.ts';
import type { MemberIds } from '../accounts/commands.ts';
import type { Demo } from './first-run.ts';

export interface RunningDemo {
  owner: MemberIds;
  stop: () => Promise<void>;
}

/** The demo shop, built on first use. Its storefronts live in memory, so it ends with the server. */
export function demoOnDemand(services: Services): Demo {
  let running: Promise<RunningDemo> | undefined;

  async function start(): Promise<RunningDemo> {
    await deleteDemoAccounts(services);
    const { startDemoShop } = await import('../../../simulators/demo/shop.ts');
    return startDemoShop(services);
  }

  return {
    async open() {
      running ??= start().catch((error: unknown) => {
        running = undefined;
        throw error;
      });
      return (await running).owner;
    },
    async close() {
      const demo = await running?.catch(() => undefined);
      running = undefined;
      await demo?.stop();
      await deleteDemoAccounts(services);
    },
  };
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
