import { Link } from '@tanstack/react-router';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupSku } from '../../../domain/products/groups.ts';
import type { GroupSummary } from '../../../workers/catalogue/summaries.ts';
import { useApp } from '../../data/context.tsx';
import { useCatalogueSummary } from '../../data/use-catalogue.ts';
import { countOf, formatCount } from '../../format.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { rowLink } from '../../ui/data-list.tsx';
import { EmptyState, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { RecordList, type RecordColumn } from '../../ui/record-list.tsx';
import { ExportButton } from '../export/export-button.tsx';

function GroupLink({ group: { id, title } }: { group: GroupSummary }): ReactNode {
  return (
    <Link
      className={rowLink}
      to="/products/list/{-$status}"
      params={{ status: undefined }}
      search={{ group: id }}
    >
      {title}
    </Link>
  );
}

export function GroupsPage(): ReactNode {
  const { config, downloaded } = useApp();
  const groups = useCatalogueSummary('groups');
  const skuOf = ({ base_sku }: GroupSummary): string =>
    groupSku(config.group_sku_pattern, base_sku);
  const figure = (id: 'variants' | 'quantity', header: string): RecordColumn<GroupSummary> => ({
    id,
    header,
    width: '100px',
    align: 'end',
    value: (group) => group[id],
    cell: (group) => formatCount(group[id]),
  });
  const columns: RecordColumn<GroupSummary>[] = [
    {
      id: 'title',
      header: 'Group',
      width: 'minmax(0, 2fr)',
      fixed: true,
      value: ({ title }) => title,
      cell: (group) => <GroupLink group={group} />,
    },
    {
      id: 'sku',
      header: 'Group SKU',
      width: 'minmax(0, 1fr)',
      value: skuOf,
      cell: (group) => <Muted>{skuOf(group)}</Muted>,
    },
    figure('variants', 'Variants'),
    figure('quantity', 'Quantity'),
  ];
  const rows = (): (string | number)[][] => [
    columns.map(({ header }) => header),
    ...(groups ?? []).map((group) => columns.map(({ value }) => value(group))),
  ];

  return (
    <Page title="Groups" size="fill" actions={<ExportButton fileName="groups.csv" rows={rows} />}>
      {downloaded ? (
        <RecordList
          label="Groups"
          rows={groups}
          columns={columns}
          defaultColumns={columns.map(({ id }) => id)}
          card={(group) => (
            <>
              <TwoLines second={`${skuOf(group)} · ${countOf(group.variants, 'variant')}`}>
                <GroupLink group={group} />
              </TwoLines>
              {formatCount(group.quantity)}
            </>
          )}
          empty={
            <EmptyState icon={Layers} title="No groups yet">
              Select the sizes or colours of one product in the product list, and choose Group
              variants.
            </EmptyState>
          }
        />
      ) : (
        <NotDownloaded what="Products" />
      )}
    </Page>
  );
}
