import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  SqliteDialect as StockDialect,
  SqliteDriver as StockDriver,
  type DatabaseConnection,
  type Driver,
  type SqliteDatabase,
  type TransactionSettings,
} from 'kysely';

const MAX_CACHED_STATEMENTS = 500;

/** Kysely's SQLite dialect with our durability settings, write locking and a statement cache. */
export class SqliteDialect extends StockDialect {
  readonly #open: () => Promise<SqliteDatabase>;

  constructor(file: string) {
    const open = (): Promise<SqliteDatabase> => Promise.resolve(withStatementCache(connect(file)));
    super({ database: open });
    this.#open = open;
  }

  override createDriver(): Driver {
    return new LockingDriver({ database: this.#open });
  }
}

class LockingDriver extends StockDriver {
  /** A writer takes its lock at the start: upgrading a read lock fails if the CLI wrote meanwhile. */
  override async beginTransaction(
    connection: DatabaseConnection,
    settings?: TransactionSettings,
  ): Promise<void> {
    const begin = settings?.accessMode === 'read only' ? 'begin' : 'begin immediate';
    await connection.executeQuery(CompiledQuery.raw(begin));
  }

  /** On a full disk SQLite has rolled back already, and its complaint about that would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    try {
      await super.rollbackTransaction(connection);
    } catch (error) {
      if (!String(error).includes('no transaction is active')) throw error;
    }
  }
}

function connect(file: string): Sqlite.Database {
  const sqlite = new Sqlite(file, { timeout: 15_000 });
  sqlite.pragma('journal_mode = WAL');
  sqlite.pragma('synchronous = FULL');
  sqlite.pragma('foreign_keys = ON');
  // An import rewrites the same index pages with each batch. These two keep most of that off the disk.
  sqlite.pragma('temp_store = MEMORY');
  sqlite.pragma('wal_autocheckpoint = 5000');
  // Erased buyer data would otherwise linger in the file's free space.
  sqlite.pragma('secure_delete = ON');
  return sqlite;
}

type Statement = ReturnType<SqliteDatabase['prepare']>;

/** Making row objects here from arrays takes half the time of letting the native module make them. */
function withQuickRows(statement: Sqlite.Statement): Statement {
  if (!statement.reader) return statement;
  const names = statement.columns().map(({ name }) => name);
  const blank = Object.fromEntries(names.map((name) => [name, null]));

  function toRow(values: unknown): object {
    const row: Record<string, unknown> = { ...blank };
    names.forEach((name, index) => (row[name] = (values as unknown[])[index]));
    return row;
  }
  return {
    reader: true,
    all: (parameters) => statement.raw(true).all(parameters).map(toRow),
    iterate: (parameters) => statement.raw(false).iterate(parameters),
    run: (parameters) => statement.run(parameters),
  };
}

function withStatementCache(sqlite: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, Statement>();
  return {
    close: () => sqlite.close(),
    prepare(sql) {
      let statement = statements.get(sql);
      if (!statement) {
        if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
        statement = withQuickRows(sqlite.prepare(sql));
        statements.set(sql, statement);
      }
      return statement;
    },
  };
}
