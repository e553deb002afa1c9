import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Overview } from '../../../workers/catalogue/summaries.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { formatCount } from '../../format.ts';
import { CountTile, CountTiles } from '../../ui/count-tiles.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { LIST_ROUTE } from '../product-list/list-search.ts';
import styles from './products.module.css';

export function StatusTiles({ overview }: { overview: Overview | undefined }): ReactNode {
  return (
    <CountTiles>
      <CountTile to={LIST_ROUTE} params={{ status: 'active' }} count={overview?.active}>
        Active
      </CountTile>
      <CountTile to={LIST_ROUTE} params={{ status: 'unlisted' }} count={overview?.unlisted}>
        Unlisted
      </CountTile>
      <CountTile
        to={LIST_ROUTE}
        params={{ status: 'active' }}
        search={{ filter: 'push-zero' }}
        count={overview?.zeroQty}
      >
        Zero Quantity
      </CountTile>
      <CountTile
        to={LIST_ROUTE}
        params={{ status: undefined }}
        search={{ filter: 'threshold' }}
        count={overview?.lowQty}
      >
        Low Quantity Threshold
      </CountTile>
    </CountTiles>
  );
}

export function ChannelShares({
  overview: { active, channels },
}: {
  overview: Overview;
}): ReactNode {
  const connected = useConnectedChannels();
  return (
    <Card title="Active products on each channel">
      {connected.length === 0 && <Muted>No channel is connected yet.</Muted>}
      {connected.map(({ id, internalName }) => {
        const count = channels.find((channel) => channel.id === id)?.count ?? 0;
        const percent = active === 0 ? 0 : (count * 100) / active;
        return (
          <div key={id} className={styles.share}>
            <Link to={LIST_ROUTE} params={{ status: 'active' }} search={{ channel: id }}>
              {internalName}
            </Link>
            <span>
              {formatCount(count)} <Muted>· {percent.toFixed(1)}%</Muted>
            </span>
            <div>
              {/* The hue runs from red, through amber at half, to green. */}
              <div
                style={{
                  width: `${percent}%`,
                  background: `oklch(68% 0.15 ${25 + percent * 1.2})`,
                }}
              />
            </div>
          </div>
        );
      })}
    </Card>
  );
}
