import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useChosenColumns } from '../state/kept.ts';
import { ColumnChooser, type ChoosableColumn } from './column-chooser.tsx';
import { DataList, type Column, type Sort } from './data-list.tsx';
import { SearchField } from './fields.tsx';
import { EmptyState } from './layout.tsx';
import { ListFrame } from './list-frame.tsx';
import { PHONE, TOUCH, useMedia } from './use-media.ts';

export interface RecordColumn<Row> extends Omit<Column<Row>, 'header'>, ChoosableColumn {
  /** What the column is sorted by. Text is also what a search looks in. */
  value: (row: Row) => string | number;
}

interface Props<Row> {
  label: string;
  /** Undefined while they are being read. */
  rows: readonly Row[] | undefined;
  columns: (RecordColumn<Row> | false)[];
  /** The columns shown until the person chooses others. */
  defaultColumns: readonly string[];
  card: (row: Row) => ReactNode;
  views?: ReactNode;
  filters?: ReactNode;
  /** Given the rows as they are filtered and sorted. */
  actions?: (rows: readonly Row[]) => ReactNode;
  /** For rows of two lines. */
  tall?: boolean;
  /** For a screen that acts on the rows found. See `matching`. */
  onSearch?: (search: string) => void;
  empty: ReactNode;
}

const collator = new Intl.Collator('en', { numeric: true });

/** A list that is held whole in memory, with search, sorting and a choice of columns. */
export function RecordList<Row>(props: Props<Row>): ReactNode {
  const { label, rows, card, views, filters, actions, tall, empty } = props;
  const columns = props.columns.filter((column) => column !== false);
  const [chosen, choose] = useChosenColumns(label, props.defaultColumns);
  const [search, setSearch] = useState('');
  const [sort, setSort] = useState<Sort>();
  const [phone, touch] = [useMedia(PHONE), useMedia(TOUCH)];
  const isShown = ({ id, fixed }: RecordColumn<Row>): boolean => fixed ?? chosen.includes(id);
  const found = sorted(matching(rows ?? [], columns, search), columns, sort);

  const tools = (
    <>
      <SearchField
        label={`Search ${label.toLowerCase()}`}
        placeholder={actions && 'Search'}
        value={search}
        onChange={(text) => {
          setSearch(text);
          props.onSearch?.(text);
        }}
      />
      {!phone && <ColumnChooser columns={columns} chosen={chosen} onChange={choose} />}
      {actions?.(found)}
    </>
  );

  return (
    <ListFrame views={views} filters={filters} tools={tools}>
      {rows?.length === 0 && empty}
      {rows && rows.length > 0 && found.length === 0 && (
        <EmptyState icon={SearchX} title="Nothing matches">
          Try fewer words.
        </EmptyState>
      )}
      {found.length > 0 && (
        <DataList
          label={label}
          columns={columns.filter(isShown).map((column) => ({ ...column, sortable: true }))}
          card={card}
          heights={{ row: touch || tall ? 52 : 42, card: 64 }}
          count={found.length}
          rowAt={(index) => found[index]}
          sort={sort}
          onSort={setSort}
          resetKey={search}
        />
      )}
    </ListFrame>
  );
}

export function matching<Row>(
  rows: readonly Row[],
  columns: RecordColumn<Row>[],
  search: string,
): Row[] {
  const words = search.toLowerCase().split(/\s+/);
  return rows.filter((row) => {
    const texts = columns
      .map(({ value }) => value(row))
      .filter((value) => typeof value === 'string');
    const text = texts.join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function sorted<Row>(rows: Row[], columns: RecordColumn<Row>[], sort: Sort | undefined): Row[] {
  const value = columns.find(({ id }) => id === sort?.id)?.value;
  if (!value) return rows;
  const direction = sort?.descending ? -1 : 1;
  return rows.toSorted((a, b) => {
    const [first, second] = [value(a), value(b)];
    const numeric = typeof first === 'number' && typeof second === 'number';
    return direction * (numeric ? first - second : collator.compare(String(first), String(second)));
  });
}
