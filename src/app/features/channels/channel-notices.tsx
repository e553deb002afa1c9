import type { ReactNode } from 'react';
import { DAY_MS } from '../../../domain/time.ts';
import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { api, type Result } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { countOf, formatDateTime } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { useNowMs } from '../../ui/use-now.ts';
import { ReviewButton } from './push-preview.tsx';
import { SignInButton } from './sign-in.tsx';

const EXPIRY_NOTICE_MS = 30 * DAY_MS;

/** What about a channel needs a person, each with the button that deals with it. */
export function ChannelNotices({
  channel,
  reload,
}: {
  channel: ChannelDetail;
  reload: () => void;
}): ReactNode {
  const { can, config } = useApp();
  const nowMs = useNowMs();
  const { id, listings, error, enablePush, credentials_expire_at: expiry } = channel;
  const path = `/api/channels/${id}`;
  const ifAllowed = (action: ReactNode): ReactNode => can('ChannelConfig') && action;
  const button = (label: string, call: () => Promise<Result<object>>): ReactNode =>
    ifAllowed(
      <ServerButton call={call} onSuccess={reload}>
        {label}
      </ServerButton>,
    );
  const review = (
    of: 'due' | 'drifted',
    label: string,
    confirm: () => Promise<Result<object>>,
  ): ReactNode =>
    ifAllowed(
      <ReviewButton
        channelId={id}
        of={of}
        confirmLabel={label}
        confirm={confirm}
        onDone={reload}
      />,
    );

  if (channel.awaitsSignIn)
    return (
      <Banner
        tone="warning"
        title={`${channel.typeName} needs you to sign in`}
        action={ifAllowed(<SignInButton channel={channel} />)}
      >
        Until then no order arrives, and nothing is sent.
      </Banner>
    );
  if (channel.paused)
    return (
      <Banner
        tone="warning"
        title="This channel is paused"
        action={button('Resume', () => api('PUT', path, { paused: false }))}
      >
        Its listings keep selling at their last quantities, and its orders are not fetched.
      </Banner>
    );

  return (
    <>
      {channel.noOrders && (
        <Banner tone="info" title="No orders come from this channel">
          {channel.noOrders}
        </Banner>
      )}
      {error !== null && (
        <Banner
          tone="danger"
          title="The last exchange with this channel failed"
          action={button('Retry', () => api('POST', `${path}/sync`))}
        >
          {error} Packhouse keeps trying.
        </Banner>
      )}
      {enablePush && channel.held && (
        <Banner
          tone="danger"
          title="A large change is waiting"
          action={review('due', 'Send these changes', () => api('POST', `${path}/confirm`))}
        >
          It would zero or reprice a quarter or more of this channel&apos;s listings. Confirm it, or
          undo it in Packhouse.
        </Banner>
      )}
      {!enablePush && listings.linked > 0 && (
        <Banner
          tone="warning"
          title="Stock and prices are not being sent to this channel"
          action={review('due', 'Start sending', () => api('PUT', path, { enablePush: true }))}
        >
          {listings.queued > 0
            ? `Starting would change ${countOf(listings.queued, 'listing')}.`
            : 'Its listings match Packhouse now, but will not follow sales elsewhere.'}
        </Banner>
      )}
      {enablePush && listings.drifted > 0 && (
        <Banner
          tone="warning"
          title={`${countOf(listings.drifted, 'listing')} changed outside Packhouse`}
          action={review('drifted', 'Repair them', () => api('POST', `${path}/repair`))}
        />
      )}
      {expiry !== null && Date.parse(expiry) - nowMs < EXPIRY_NOTICE_MS && (
        <Banner tone="warning" title="Its credentials need renewing">
          They end on {formatDateTime(expiry, config.timezone)}. Renew them under Connection.
        </Banner>
      )}
    </>
  );
}
