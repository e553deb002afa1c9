import { exclusivelyBy, type Lock } from '../../peers/locks.ts';
import type { Peers } from '../../peers/peers.ts';
import type { Vault } from '../../secrets.ts';
import type { Link } from './link.ts';
import { lockKey, type Session } from './session.ts';

/**
 * A server's session is named with this and an empty text sealed with its key. So PostgreSQL keeps
 * the list of servers, which can never be stale, and each can tell whether it has the same key.
 */
const SERVER_NAME = 'packhouse server ';
/** The lock under which a server compares keys, and enters that list. */
export const KEY_CHECK = 'key-check';

export function postgresPeers(link: Link): Peers {
  return {
    exclusively: exclusivelyBy((name) => tryLock(link.session, name)),
    join: (vault) =>
      link.onEachSession((session) =>
        exclusivelyBy((name) => tryLock(session, name))(KEY_CHECK, () => join(session, vault)),
      ),
    isAlone: async () => (await sealsOfOthers(link.session)).length === 0,
  };
}

async function tryLock(session: Session, name: string): Promise<Lock | undefined> {
  const [row] = await session.query<{ granted: boolean }>(
    `select pg_try_advisory_lock(${lockKey('$1')}) as granted`,
    [name],
  );
  if (!row?.granted) return undefined;
  return {
    lost: session.ended,
    async release() {
      // A failure ends the session, and that releases the lock as well.
      await session.query(`select pg_advisory_unlock(${lockKey('$1')})`, [name]).catch(() => []);
    },
  };
}

async function sealsOfOthers(session: Session): Promise<string[]> {
  const others = await session.query<{ name: string }>(
    `select application_name as name from pg_stat_activity
     where datname = current_database() and pid != pg_backend_pid()
       and starts_with(application_name, $1)`,
    [SERVER_NAME],
  );
  return others.map(({ name }) => name.slice(SERVER_NAME.length));
}

async function join(session: Session, vault: Vault): Promise<void> {
  if ((await sealsOfOthers(session)).some((seal) => vault.open(seal) === null))
    throw new Error(
      'Another server on this database has a different secret key. Give this one the same PACKHOUSE_SECRET_KEY, or a copy of its secret.key.',
    );
  await session.query(`select set_config('application_name', $1, false)`, [
    SERVER_NAME + vault.seal(''),
  ]);
}
