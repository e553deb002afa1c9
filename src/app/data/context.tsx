import { deepEqual } from '@tanstack/react-router';
import { useLiveQuery } from 'dexie-react-hooks';
import { createContext, use, useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { DEFAULT_CONFIG } from '../../domain/accounts/config.ts';
import type { Permission } from '../../domain/accounts/permissions.ts';
import { byId } from '../../domain/collections.ts';
import type { SignedIn } from '../../domain/wire/auth.ts';
import type { Channel } from '../../domain/wire/channel.ts';
import type { VisibleConfig } from '../../domain/wire/config.ts';
import type { RecipientFlag } from '../../domain/wire/recipient.ts';
import type { DeviceDb, OutboxEntry, Rejection } from '../../offline/device-db.ts';
import type { Workspace } from './workspace.ts';

interface Basics {
  /** False until the mirror has been filled once. Until then, "nothing here" would be a lie. */
  downloaded: boolean;
  config: VisibleConfig;
  channels: ReadonlyMap<number, Channel>;
  flags: RecipientFlag[];
  outbox: OutboxEntry[];
  rejections: Rejection[];
}

export interface AppData extends SignedIn, Basics {
  workspace: Workspace;
  /** Whether the user has any of these. The server checks too. */
  can: (...permissions: Permission[]) => boolean;
}

const AppDataContext = createContext<AppData | null>(null);

type StoredBasics = Omit<Basics, 'channels'> & { channels: Channel[] };

async function readBasics(db: DeviceDb): Promise<StoredBasics> {
  const [state, channels, flags, outbox, rejections] = await Promise.all([
    db.state.get('mirror'),
    db.channels.toArray(),
    db.flags.toArray(),
    db.outbox.toArray(),
    db.rejections.toCollection().sortBy('at'),
  ]);
  const download = state?.download;
  return {
    downloaded: download !== undefined,
    config: download?.config ?? DEFAULT_CONFIG,
    channels,
    flags,
    outbox,
    rejections,
  };
}

interface Props {
  signIn: SignedIn;
  workspace: Workspace;
  children: ReactNode;
}

export function AppDataProvider({ signIn, workspace, children }: Props): ReactNode {
  const latest = useLiveQuery(
    () => workspace.db.withReconnect(() => readBasics(workspace.db)),
    [workspace],
  );
  // Every pull runs the query again, and new data here draws every screen again.
  const [steady, setSteady] = useState(latest);
  if (!deepEqual(latest, steady)) setSteady(latest);
  // The first answer and the first download each bring a whole screen, which is drawn in slices.
  const deferred = useDeferredValue(steady);
  const basics = deferred?.downloaded === steady?.downloaded ? steady : deferred;

  const data = useMemo(() => {
    const can: AppData['can'] = (...wanted) =>
      wanted.some((permission) => signIn.account.permissions.includes(permission));
    return basics && { ...signIn, ...basics, channels: byId(basics.channels), workspace, can };
  }, [signIn, basics, workspace]);

  return data && <AppDataContext value={data}>{children}</AppDataContext>;
}

/** The signed-in user and the small parts of the mirror that nearly every screen needs. */
export function useApp(): AppData {
  const data = use(AppDataContext);
  if (!data) throw new Error('useApp needs a signed-in user.');
  return data;
}

/** A live query of the device's database. Undefined until its first answer. */
export function useMirror<Value>(
  query: (db: DeviceDb) => Promise<Value>,
  deps: unknown[],
): Value | undefined {
  const { db } = useApp().workspace;
  return useLiveQuery(async () => await db.withReconnect(() => query(db)), [db, ...deps]);
}
