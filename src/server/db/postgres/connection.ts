import pg from 'pg';

/** Left to itself, PostgreSQL would keep the locks of a machine that has lost power for two hours. */
export const GIVE_UP_ON_SILENT_CLIENT = `
  set tcp_keepalives_idle = 15; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3;
  set tcp_user_timeout = 30000`;

export function connectionConfig(url: string): pg.ClientConfig {
  // Every integer that we store or sum is a safe one, so none needs to arrive as a string.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return {
    connectionString: url,
    types,
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}
