import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { Badge } from '../../ui/badge.tsx';
import { TwoLines } from '../../ui/layout.tsx';
import styles from './channels.module.css';

export function ChannelBadge({ channel }: { channel: Channel }): ReactNode {
  if (channel.awaitsSignIn) return <Badge tone="danger">Needs sign-in</Badge>;
  if (channel.paused) return <Badge>Paused</Badge>;
  if (channel.held && channel.enablePush) return <Badge tone="danger">Needs confirming</Badge>;
  if (channel.error !== null) return <Badge tone="danger">Problem</Badge>;
  return channel.enablePush ? (
    <Badge tone="success">In sync</Badge>
  ) : (
    <Badge tone="warning">Orders only</Badge>
  );
}

export function ChannelList(): ReactNode {
  const channels = useConnectedChannels();
  return (
    <ul className={styles.channels}>
      {channels.map((channel) => (
        <li key={channel.id}>
          <Link to="/account/channels/$channel" params={{ channel: String(channel.id) }}>
            <span className={styles.initial} aria-hidden>
              {Array.from(channel.internalName)[0]}
            </span>
            <TwoLines
              second={
                channel.error ??
                (channel.typeName === channel.internalName
                  ? channel.externalName
                  : channel.typeName)
              }
            >
              <strong>{channel.internalName}</strong>
            </TwoLines>
            <ChannelBadge channel={channel} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
