import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MetricsChannel } from '../../../domain/wire/import.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { TileLink, Tiles } from '../../ui/item-list.tsx';

/** Nothing for a user who may not see them, or while there are none. */
export function MetricsChannelList(): ReactNode {
  const { can } = useApp();
  const { data } = useServerData<{ channels: MetricsChannel[] }>(
    can('MetricsCreate', 'MetricsDelete') ? '/api/metrics-channels' : null,
  );
  if (!data?.channels.length) return null;
  return (
    <nav aria-label="Metrics channels">
      <Tiles>
        {data.channels.map(({ id, name }) => (
          <TileLink
            key={id}
            icon={History}
            detail="Imported sales history"
            to="/account/metrics-channels/$channel"
            params={{ channel: String(id) }}
          >
            {name}
          </TileLink>
        ))}
      </Tiles>
    </nav>
  );
}
