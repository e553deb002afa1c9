import { useElementScrollRestoration } from '@tanstack/react-router';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { sumOf } from '../../domain/collections.ts';
import { cx } from './class-names.ts';
import styles from './data-list.module.css';
import { stepRows } from './step-rows.ts';
import { PHONE, useMedia, WIDE } from './use-media.ts';

export interface Column<Row> {
  id: string;
  header: ReactNode;
  /** A CSS grid track. */
  width: string;
  cell: (row: Row) => ReactNode;
  align?: 'end';
  sortable?: boolean;
  /** Shown only on a wide screen. */
  wide?: boolean;
  /** Holds a control, which must lie above the link that covers the row. */
  interactive?: boolean;
}

export interface Sort {
  id: string;
  descending: boolean;
}

interface Props<Row> {
  label: string;
  /** A false entry is a column that this user does not get. */
  columns: (Column<Row> | false)[];
  /** What a row becomes on a phone. */
  card: (row: Row) => ReactNode;
  heights: { row: number; card: number };
  count: number;
  /** Undefined for a row that has not been fetched yet. */
  rowAt: (index: number) => Row | undefined;
  isDimmed?: (row: Row) => boolean;
  onRangeChange?: (start: number, end: number) => void;
  sort?: Sort;
  onSort?: (sort: Sort) => void;
  /** The list goes back to its top when this changes. */
  resetKey?: string;
}

/** As in the style sheet: a row's padding on both sides, and the space between two cells. */
const [EDGES, GAP] = [36, 16];

/** With less room than its columns' least widths, a list scrolls sideways and cuts none off. */
function leastWidthOf(columns: readonly { width: string }[]): number {
  const leastOf = (track: string): number => Number(/(\d+)px/.exec(track)?.[1] ?? 0);
  return EDGES - GAP + sumOf(columns, ({ width }) => leastOf(width) + GAP);
}

/** The one recipe for long lists: only the rows in view exist. A link with `rowLink` opens the row. */
export function DataList<Row>(props: Props<Row>): ReactNode {
  const { label, card, count, rowAt, isDimmed, onRangeChange, resetKey } = props;
  const [phone, wide] = [useMedia(PHONE), useMedia(WIDE)];
  const columns = useMemo(
    () =>
      props.columns.filter((column) => column !== false).filter((column) => wide || !column.wide),
    [props.columns, wide],
  );
  const height = phone ? props.heights.card : props.heights.row;
  const minWidth = phone ? undefined : leastWidthOf(columns);
  const gridTemplateColumns = phone
    ? 'minmax(0, 1fr)'
    : columns.map((column) => column.width).join(' ');

  const scroller = useRef<HTMLDivElement>(null);
  const restored = useElementScrollRestoration({ id: label });
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing of its result is memoised
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    initialOffset: restored?.scrollY,
    overscan: 4,
  });
  const items = virtualizer.getVirtualItems();
  const [start, end] = [items[0]?.index ?? 0, (items.at(-1)?.index ?? 0) + 1];

  useEffect(() => onRangeChange?.(start, end), [onRangeChange, start, end]);
  useEffect(() => virtualizer.measure(), [virtualizer, height]);
  const lastResetKey = useRef(resetKey);
  useEffect(() => {
    // Scrolling lays the page out, even to where it already is.
    if (lastResetKey.current !== resetKey && virtualizer.scrollOffset !== 0)
      scroller.current?.scrollTo({ top: 0 });
    lastResetKey.current = resetKey;
  }, [virtualizer, resetKey]);

  return (
    <div
      ref={scroller}
      className={styles.list}
      role="table"
      // A list without links could otherwise not be scrolled by keyboard.
      tabIndex={0}
      aria-label={label}
      aria-rowcount={count + 1}
      data-scroll-restoration-id={label}
      onKeyDown={stepRows}
    >
      {!phone && (
        <div
          role="row"
          aria-rowindex={1}
          className={cx(styles.row, styles.header)}
          style={{ gridTemplateColumns, minWidth }}
        >
          {columns.map((column) => (
            <HeaderCell key={column.id} column={column} sort={props.sort} onSort={props.onSort} />
          ))}
        </div>
      )}
      <div
        role="rowgroup"
        className={styles.body}
        style={{ height: virtualizer.getTotalSize(), minWidth }}
      >
        {items.map(({ index, start: top }) => {
          const row = rowAt(index);
          if (row === undefined) return null;
          return (
            <ListRow
              key={index}
              {...{ row, index, columns, gridTemplateColumns, height, top }}
              card={phone ? card : undefined}
              isDimmed={isDimmed?.(row) ?? false}
            />
          );
        })}
      </div>
    </div>
  );
}

interface RowProps<Row> {
  row: Row;
  index: number;
  columns: Column<Row>[];
  /** In place of the columns. */
  card: Props<Row>['card'] | undefined;
  isDimmed: boolean;
  gridTemplateColumns: string;
  height: number;
  top: number;
}

function PlainRow<Row>({
  row,
  index,
  columns,
  card,
  isDimmed,
  ...style
}: RowProps<Row>): ReactNode {
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      className={cx(styles.row, isDimmed && styles.dimmed)}
      style={style}
    >
      {card ? (
        <div role="cell" className={styles.card}>
          {card(row)}
        </div>
      ) : (
        columns.map((column) => (
          <div key={column.id} role="cell" className={cellClass(column)}>
            {column.cell(row)}
          </div>
        ))
      )}
    </div>
  );
}

/** Scrolling draws only the rows that come into view. */
const ListRow = memo(PlainRow) as typeof PlainRow;

/** The class for the link that makes its whole row clickable. */
export const rowLink = styles.rowLink;

function cellClass<Row>({ align, interactive }: Column<Row>): string {
  return cx(styles.cell, align === 'end' && styles.end, interactive && styles.interactive);
}

function HeaderCell<Row>({
  column,
  sort,
  onSort,
}: { column: Column<Row> } & Pick<Props<Row>, 'sort' | 'onSort'>): ReactNode {
  const active = sort?.id === column.id ? sort : undefined;
  const Arrow = active?.descending ? ArrowDown : ArrowUp;
  return (
    <div
      role="columnheader"
      className={cellClass(column)}
      aria-sort={active && (active.descending ? 'descending' : 'ascending')}
    >
      {column.sortable ? (
        <button
          type="button"
          className={styles.sort}
          onClick={() => onSort?.({ id: column.id, descending: active?.descending === false })}
        >
          {column.header}
          {active && <Arrow />}
        </button>
      ) : (
        column.header
      )}
    </div>
  );
}
