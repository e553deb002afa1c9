import type { ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';

function troubleOf({ awaitsSignIn, paused, held, enablePush, error }: Channel): string | null {
  if (awaitsSignIn) return 'No order arrives and nothing is sent until you sign in.';
  if (paused) return null;
  if (held && enablePush) return 'A large change of prices or stock waits for you to confirm it.';
  return error;
}

/** A message closes after half a minute. These stay for as long as a channel is out of step. */
export function ChannelAlerts(): ReactNode {
  return useConnectedChannels().map((channel) => {
    const trouble = troubleOf(channel);
    const open = (
      <LinkButton to="/account/channels/$channel" params={{ channel: String(channel.id) }}>
        Open channel
      </LinkButton>
    );
    return (
      trouble && (
        <Banner
          key={channel.id}
          tone="warning"
          title={`${channel.internalName} needs attention`}
          action={open}
        >
          {trouble}
        </Banner>
      )
    );
  });
}
