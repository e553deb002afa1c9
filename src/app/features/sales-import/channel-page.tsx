import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { FileUp, History } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChannelHistory, MetricsChannel } from '../../../domain/wire/import.ts';
import { api } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { OnlineButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { countOf, formatAmount, formatCount, formatMonth } from '../../format.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { NotFound } from '../../shell/dead-ends.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Columns, EmptyState, Figures, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { useImports } from '../imports/calls.ts';
import { RowsCard } from '../imports/parts.tsx';
import { formatPeriod, ImportList, Unmatched } from './parts.tsx';

const pathOf = (id: number | string): string => `/api/metrics-channels/${encodeURIComponent(id)}`;

export function MetricsChannelPage(): ReactNode {
  const { channel: id } = useParams({ from: '/app/account/metrics-channels/$channel' });
  const source = useServerData<ChannelHistory>(pathOf(id));
  if (source.data) return <Channel history={source.data} onChange={source.reload} />;
  if (source.failure?.code === 'not_found' || source.failure?.code === 'invalid_input')
    return <NotFound />;
  return (
    <Page title="Metrics channel">
      <FromServer source={source}>{() => null}</FromServer>
    </Page>
  );
}

function Channel({
  history,
  onChange,
}: {
  history: ChannelHistory;
  onChange: () => void;
}): ReactNode {
  const { can } = useApp();
  const navigate = useNavigate();
  const [renaming, setRenaming] = useState(false);
  const allImports = useImports('sales');
  const { channel, bestSellers, totals, orderedLines } = history;
  const imports = allImports.data?.imports.filter((record) => record.channel?.id === channel.id);

  const actions = (
    <>
      {can('MetricsDelete') && imports?.length === 0 && (
        <DeleteButton
          noun="channel"
          name={channel.name}
          path={pathOf(channel.id)}
          onDone={() => navigate({ to: can('MetricsCreate') ? '/orders/metrics-import' : '/' })}
        >
          It holds no sales.
        </DeleteButton>
      )}
      {can('MetricsCreate') && (
        <>
          <OnlineButton onPress={() => setRenaming(true)}>Rename</OnlineButton>
          <LinkButton
            variant="primary"
            icon={FileUp}
            to="/orders/metrics-import"
            search={{ channel: channel.name }}
          >
            Import sales
          </LinkButton>
        </>
      )}
    </>
  );
  const aside = (
    <RowsCard
      title="Best sellers"
      rows={bestSellers}
      columns={[
        {
          header: 'Product',
          cell: ({ product_id, sku, title }) => (
            <TwoLines second={sku}>
              <Link to="/products/$product" params={{ product: String(product_id) }}>
                {title}
              </Link>
            </TwoLines>
          ),
        },
        { header: 'Units', numeric: true, cell: ({ quantity }) => formatCount(quantity) },
      ]}
    />
  );

  const main = (
    <>
      <Card>
        {totals.length === 0 ? (
          <EmptyState icon={History} title="No sales in this channel" />
        ) : (
          <Totals totals={totals} />
        )}
        {orderedLines > 0 && (
          <Muted>
            Not counted here: {countOf(orderedLines, 'line')} whose orders came from a connected
            channel.
          </Muted>
        )}
      </Card>
      <Months history={history} />
      <Unmatched items={history.unmatched} total={history.unmatchedCount} />
      <ImportList
        imports={imports ?? []}
        onDeleted={() => {
          allImports.reload();
          onChange();
        }}
      />
    </>
  );

  return (
    <Page
      title={channel.name}
      status={<Badge>Metrics channel</Badge>}
      subtitle={formatPeriod(history)}
      actions={actions}
    >
      {bestSellers.length > 0 ? <Columns aside={aside}>{main}</Columns> : main}
      {renaming && (
        <Rename
          channel={channel}
          onClose={() => {
            setRenaming(false);
            onChange();
          }}
        />
      )}
    </Page>
  );
}

function Totals({ totals }: Pick<ChannelHistory, 'totals'>): ReactNode {
  return totals.map(({ currency, lines, quantity, value }) => {
    const sales: [string, string][] =
      value === undefined ? [] : [[`Sales in ${currency}`, formatAmount(value, currency)]];
    return (
      <Figures
        key={currency}
        items={[...sales, ['Units', formatCount(quantity)], ['Lines', formatCount(lines)]]}
      />
    );
  });
}

function Months({ history: { months, channel } }: { history: ChannelHistory }): ReactNode {
  const hasValues = months.some(({ value }) => value !== undefined);
  const rows = [
    ['Month', 'Currency', 'Lines', 'Units', ...(hasValues ? ['Sales'] : [])],
    ...months.map(({ month, currency, lines, quantity, value }) => [
      month,
      currency,
      lines,
      quantity,
      ...(hasValues ? [value] : []),
    ]),
  ];
  return (
    <RowsCard
      title="By month"
      rows={months}
      actions={<ExportButton fileName={`${channel.name} by month.csv`} rows={() => rows} />}
      columns={[
        { header: 'Month', cell: ({ month }) => formatMonth(month) },
        { header: 'Lines', numeric: true, optional: true, cell: ({ lines }) => formatCount(lines) },
        { header: 'Units', numeric: true, cell: ({ quantity }) => formatCount(quantity) },
        hasValues && {
          header: 'Sales',
          numeric: true,
          cell: ({ value, currency }) => formatAmount(value, currency),
        },
      ]}
    />
  );
}

function Rename({ channel, onClose }: { channel: MetricsChannel; onClose: () => void }): ReactNode {
  const form = useForm({
    initial: { name: channel.name },
    fields: { name: { label: 'Name', rules: 'required' } },
    force: true,
    async onSubmit(values) {
      const result = await api('PUT', pathOf(channel.id), values);
      if (result.success) onClose();
      return result;
    },
  });
  return (
    <Dialog title="Rename the metrics channel" onClose={onClose}>
      <Form form={form} guarded={false}>
        <TextField {...form.field('name')} autoFocus />
        <FormActions>
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" isPending={form.submitting}>
            Save
          </Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}
