import { Link, useNavigate } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { EditableListing } from '../../../domain/wire/remote-properties.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { Badge } from '../../ui/badge.tsx';
import { SearchField, Select } from '../../ui/fields.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, EmptyState, Page } from '../../ui/layout.tsx';
import { NoChannels } from '../channels/no-channels.tsx';
import { NoProperties, UpdateBadge } from './parts.tsx';
import styles from './remote-properties.module.css';

const PATH = '/products/remote-update/{-$channel}/{-$locator}';

export function ListingPicker({ chosen }: { chosen: Channel | undefined }): ReactNode {
  const navigate = useNavigate();
  const [search, setSearch] = useState('');
  const connected = useConnectedChannels();
  const channel = chosen ?? connected.find(({ hasProperties }) => hasProperties) ?? connected[0];

  return (
    <Page
      size="narrow"
      title="Remote Update"
      subtitle="Edit a listing's title, description and attributes on its channel."
    >
      {channel ? (
        <>
          <div className={styles.filters}>
            <SearchField label="Search by title, SKU or ID" value={search} onChange={setSearch} />
            <Select
              label="Channel"
              value={String(channel.id)}
              options={connected.map(({ id, internalName }) => ({
                value: String(id),
                label: internalName,
              }))}
              onChange={(id) => void navigate({ to: PATH, params: { channel: id }, replace: true })}
            />
          </div>
          {channel.hasProperties ? (
            <Matches channel={channel} search={search.slice(0, 200)} />
          ) : (
            <NoProperties channel={channel} />
          )}
        </>
      ) : (
        <NoChannels>Connect a marketplace and import its listings first.</NoChannels>
      )}
    </Page>
  );
}

function Matches({ channel, search }: { channel: Channel; search: string }): ReactNode {
  const source = useServerData<{ listings: EditableListing[] }>(
    `/api/remote-properties/listings/${channel.id}?search=${encodeURIComponent(search.toWellFormed())}`,
  );
  return (
    <FromServer source={source}>
      {({ listings }) =>
        listings.length === 0 ? (
          <EmptyState icon={SearchX} title="No listings found">
            {search ? 'Try fewer words.' : `Import the listings of ${channel.internalName} first.`}
          </EmptyState>
        ) : (
          <Card>
            <ItemList>
              {listings.map(({ id, title, sku, locator, status, has_remote_issues }) => (
                <Item
                  key={id}
                  title={
                    <Link to={PATH} params={{ channel: String(channel.id), locator }}>
                      {title}
                    </Link>
                  }
                  detail={sku ?? locator}
                >
                  {has_remote_issues && <Badge tone="warning">Issues</Badge>}
                  <UpdateBadge status={status} />
                </Item>
              ))}
            </ItemList>
          </Card>
        )
      }
    </FromServer>
  );
}
