import { Link } from '@tanstack/react-router';
import { Calculator, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import {
  CALCULATION_TYPE_NAMES,
  CalculationType,
} from '../../../domain/pricing/calculation-type.ts';
import type { Calculation } from '../../../domain/wire/calculation.ts';
import { useApp } from '../../data/context.tsx';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { rowLink } from '../../ui/data-list.tsx';
import { EmptyState, Muted, Page, TwoLines } from '../../ui/layout.tsx';
import { RecordList, type RecordColumn } from '../../ui/record-list.tsx';
import { ExportButton } from '../export/export-button.tsx';
import styles from './pricing.module.css';
import { usePricingRules } from './use-pricing-rules.ts';
import { describeUsage, useUsage } from './use-usage.ts';

const TONES = {
  [CalculationType.Cost]: 'neutral',
  [CalculationType.Base]: 'info',
  [CalculationType.Listing]: 'special',
} as const;

function calculatorLink({ id, name }: Calculation): ReactNode {
  return (
    <Link className={rowLink} to="/products/calculators/$id" params={{ id: String(id) }}>
      {name}
    </Link>
  );
}

function typeBadge({ type }: Calculation): ReactNode {
  return <Badge tone={TONES[type]}>{CALCULATION_TYPE_NAMES[type]}</Badge>;
}

export function CalculatorsPage(): ReactNode {
  const { can, channels, downloaded } = useApp();
  const calculations = usePricingRules()?.calculations.toSorted((a, b) => a.type - b.type);
  const usage = useUsage(calculations);
  if (!downloaded) return <NotDownloaded what="Calculators" />;

  const usageText = ({ id, type }: Calculation): string | undefined =>
    describeUsage(type, usage.get(id));
  const defaultFor = (calculation: Calculation): string =>
    calculation.channels.flatMap((id) => channels.get(id)?.internalName ?? []).join(', ');
  const columns: RecordColumn<Calculation>[] = [
    {
      id: 'name',
      header: 'Name',
      width: 'minmax(110px, 1fr)',
      fixed: true,
      value: ({ name }) => name,
      cell: calculatorLink,
    },
    { id: 'type', header: 'Sets', width: '104px', value: ({ type }) => type, cell: typeBadge },
    {
      id: 'formula',
      header: 'Formula',
      width: 'minmax(0, 3fr)',
      value: ({ formula }) => formula,
      cell: ({ formula }) => <code className={styles.code}>{formula}</code>,
    },
    {
      id: 'description',
      header: 'Description',
      width: 'minmax(0, 2fr)',
      value: ({ description }) => description,
      cell: ({ description }) => <Muted>{description}</Muted>,
    },
    {
      id: 'channels',
      header: 'Default for',
      width: 'minmax(90px, 1fr)',
      value: defaultFor,
      cell: defaultFor,
    },
    {
      id: 'usage',
      header: 'Used by',
      width: '124px',
      align: 'end',
      value: ({ id }) => usage.get(id) ?? 0,
      cell: (calculation) => usageText(calculation) ?? '—',
    },
  ];
  const create = can('CalculatorCreate') && (
    <LinkButton variant="primary" icon={Plus} to="/products/calculators/$id" params={{ id: 'new' }}>
      New calculator
    </LinkButton>
  );

  const exportRows = (): Cell[][] => [
    ['Name', 'Sets', 'Formula', 'Description', 'Default for'],
    ...(calculations ?? []).map((each) => [
      each.name,
      CALCULATION_TYPE_NAMES[each.type],
      each.formula,
      each.description,
      defaultFor(each),
    ]),
  ];
  const actions = (
    <>
      <ExportButton fileName="calculators.csv" rows={exportRows} />
      {create}
    </>
  );

  return (
    <Page title="Calculators" size="fill" actions={actions}>
      <RecordList
        label="Calculators"
        rows={calculations}
        columns={columns}
        defaultColumns={['type', 'formula', 'channels', 'usage']}
        card={(calculation) => (
          <>
            <TwoLines second={usageText(calculation)}>{calculatorLink(calculation)}</TwoLines>
            {typeBadge(calculation)}
          </>
        )}
        empty={
          <EmptyState icon={Calculator} title="No calculators yet">
            Write a formula once, and it keeps every cost and price right: from what the vendor
            charges to what each channel shows.
          </EmptyState>
        }
      />
    </Page>
  );
}
