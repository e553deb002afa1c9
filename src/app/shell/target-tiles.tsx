import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../data/context.tsx';
import { TileLink, Tiles } from '../ui/item-list.tsx';
import { NotPermitted } from './dead-ends.tsx';
import { isFor, type Destination } from './targets.ts';

/** A section's home: the screens in it that this user may open. */
export function TargetTiles({
  tiles,
}: {
  tiles: [Destination, LucideIcon, detail: string][];
}): ReactNode {
  const app = useApp();
  const permitted = tiles.filter(([destination]) => isFor(destination, app));
  if (permitted.length === 0) return <NotPermitted />;
  return (
    <Tiles>
      {permitted.map(([{ label, to, hash }, icon, detail]) => (
        <TileLink key={label} to={to} hash={hash} icon={icon} detail={detail}>
          {label}
        </TileLink>
      ))}
    </Tiles>
  );
}
