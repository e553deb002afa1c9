import { Link, useNavigate } from '@tanstack/react-router';
import { Factory, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import type { Vendor } from '../../../domain/wire/purchasing.ts';
import { readVendors } from '../../../offline/purchasing.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { countOf } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { rowLink } from '../../ui/data-list.tsx';
import { EmptyState, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { RecordList, type RecordColumn } from '../../ui/record-list.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { VendorForm } from './vendor-form.tsx';

function vendorLink({ id, name }: Vendor): ReactNode {
  return (
    <Link className={rowLink} to="/products/vendors/$id" params={{ id: String(id) }}>
      {name}
    </Link>
  );
}

function leadTime({ lead_time }: Vendor): ReactNode {
  return <Muted>{lead_time > 0 ? countOf(lead_time, 'day') : '—'}</Muted>;
}

function textColumn(
  id: 'contact' | 'email' | 'phone' | 'fax' | 'website' | 'address',
  header: string,
): RecordColumn<Vendor> {
  const value = (vendor: Vendor): string => vendor[id];
  return { id, header, width: 'minmax(0, 1fr)', value, cell: value };
}

const COLUMNS: RecordColumn<Vendor>[] = [
  {
    id: 'name',
    header: 'Name',
    width: 'minmax(120px, 1fr)',
    fixed: true,
    value: ({ name }) => name,
    cell: vendorLink,
  },
  textColumn('contact', 'Contact'),
  textColumn('email', 'E-mail'),
  textColumn('phone', 'Phone'),
  textColumn('fax', 'Fax'),
  textColumn('website', 'Website'),
  textColumn('address', 'Address'),
  {
    id: 'leadTime',
    header: 'Lead time',
    width: '100px',
    align: 'end',
    value: ({ lead_time }) => lead_time,
    cell: leadTime,
  },
];

function exportRows(vendors: readonly Vendor[]): Cell[][] {
  return [
    [...COLUMNS.map(({ header }) => header), 'Notes'],
    ...vendors.map((vendor) => [...COLUMNS.map(({ value }) => value(vendor)), vendor.notes]),
  ];
}

export function VendorsPage(): ReactNode {
  const { can, downloaded } = useApp();
  const navigate = useNavigate();
  const vendors = useMirror(readVendors, []);
  const [creating, setCreating] = useState(false);
  if (!downloaded) return <NotDownloaded what="Vendors" />;

  const create = can('VendorCreate') && (
    <OnlineButton variant="primary" icon={Plus} onPress={() => setCreating(true)}>
      New vendor
    </OnlineButton>
  );
  const actions = (
    <>
      <ExportButton fileName="vendors.csv" rows={() => exportRows(vendors ?? [])} />
      {create}
    </>
  );
  return (
    <Page title="Vendors" size="fill" actions={actions}>
      <RecordList
        label="Vendors"
        rows={vendors}
        columns={COLUMNS}
        defaultColumns={['contact']}
        card={(vendor) => (
          <>
            <TwoLines second={vendor.contact}>{vendorLink(vendor)}</TwoLines>
            {leadTime(vendor)}
          </>
        )}
        empty={
          <EmptyState icon={Factory} title="No vendors yet">
            Add the businesses that you buy from, then order from them.
          </EmptyState>
        }
      />
      {creating && (
        <Dialog title="New vendor" onClose={() => setCreating(false)}>
          <VendorForm
            onSaved={({ id }) =>
              void navigate({ to: '/products/vendors/$id', params: { id: String(id) } })
            }
          />
        </Dialog>
      )}
    </Page>
  );
}
