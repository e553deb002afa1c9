import { Link, useParams } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import { type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { shortLocator } from '../../../domain/listings/locator.ts';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { ListingReport, PropertyUpdate } from '../../../domain/wire/remote-properties.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Muted, Page } from '../../ui/layout.tsx';
import { Editor, type EditorProps } from './editor.tsx';
import { ListingPicker } from './listing-picker.tsx';
import { UpdateBadge } from './parts.tsx';
import { useFirstReading, useSchema } from './use-report.ts';

export function UpdatePage(): ReactNode {
  const { channel: id, locator } = useParams({
    from: '/app/products/remote-update/{-$channel}/{-$locator}',
  });
  const { channels, downloaded } = useApp();
  const channel = channels.get(Number(id));
  if (!downloaded) return <NotDownloaded what="Channels" />;
  if (id !== undefined && (!channel || channel.hidden)) return <NotFound />;
  if (!channel?.hasProperties || locator === undefined) return <ListingPicker chosen={channel} />;
  return <ListingUpdate key={`${channel.id}/${locator}`} channel={channel} locator={locator} />;
}

interface Address {
  channel: Channel;
  locator: string;
}

function callFor(name: 'update' | 'report', { channel, locator }: Address): string {
  return `/api/remote-properties/load-${name}/${channel.id}/${encodeURIComponent(locator)}`;
}

function ListingUpdate(address: Address): ReactNode {
  const { channel, locator } = address;
  const revision = useSnapshot(useApp().workspace.revisions).channels;
  const source = useServerData<PropertyUpdate>(callFor('update', address), revision);
  const { data: update, failure } = source;
  if (failure?.code === 'not_found') return <NotFound />;

  return (
    <Page
      size="narrow"
      back={
        <Link
          to="/products/remote-update/{-$channel}/{-$locator}"
          params={{ channel: String(channel.id), locator: undefined }}
          activeOptions={{ exact: true }}
        >
          <ChevronLeft />
          Remote Update
        </Link>
      }
      title={update?.title ?? 'Listing'}
      status={update && <UpdateBadge status={update.status} />}
      subtitle={`${channel.internalName} · ${shortLocator(locator)}`}
      actions={
        update?.product_id && (
          <LinkButton
            to="/products/$product/listings/$channel/remote-properties"
            params={{ product: String(update.product_id), channel: String(channel.id) }}
            search={{ listing: update.id }}
          >
            View reports
          </LinkButton>
        )
      }
    >
      <FromServer source={source}>
        {(loaded) => <WithReport {...address} update={loaded} reload={source.reload} />}
      </FromServer>
    </Page>
  );
}

type Loaded = Pick<EditorProps, 'channel' | 'update' | 'reload'>;

/** Editing starts from what the channel has now, or else from the last report. */
function WithReport({ locator, ...props }: Address & Loaded): ReactNode {
  const { channel, update } = props;
  const reading = useFirstReading(update.id);
  const source = useServerData<ListingReport>(
    reading ? callFor('report', { channel, locator }) : null,
    `${update.status ?? ''} ${update.sentAt ?? ''}`,
  );
  if (!reading)
    return (
      <span aria-busy>
        <Muted>Reading the listing from {channel.internalName}…</Muted>
      </span>
    );

  return (
    <FromServer source={source}>
      {({ properties, productType = '', pairing = 0, date = '', issues = [], varying = [] }) => (
        <>
          {reading.problem !== undefined && (
            <Banner tone="warning" title="The listing could not be read just now">
              {reading.problem} {properties && 'Below is its last report.'}
            </Banner>
          )}
          {properties && (
            <WithSchema
              {...props}
              report={{ attributes: properties, productType, pairing, date, issues, varying }}
            />
          )}
        </>
      )}
    </FromServer>
  );
}

function WithSchema(props: Omit<EditorProps, 'schema'>): ReactNode {
  return (
    <FromServer source={useSchema(props.channel, props.report.productType)}>
      {(schema) => <Editor {...props} schema={schema} />}
    </FromServer>
  );
}
