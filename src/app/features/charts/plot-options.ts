import uPlot from 'uplot';
import { sumOf } from '../../../domain/collections.ts';
import { DAY_MS, SECOND_MS } from '../../../domain/time.ts';

export const HEIGHT = 350;
const MARGINS = { top: 15, right: 40, bottom: 35, left: 40 };
const MAX_TICKS = 40;
const TICK_SPACE = 64;
const TITLE_SIZE = 20;
const COLOURS = 7;
const FONT = '12px Inter, sans-serif';
const DAY_SECONDS = DAY_MS / SECOND_MS;

export interface Series {
  label: string;
  values: number[];
  /** A value as the tooltip writes it. */
  text: (index: number) => string;
  /** Drawn against the second axis. */
  onRight?: boolean;
  bars?: boolean;
}

/** A series as it is drawn. */
interface Layer extends Pick<Series, 'values' | 'onRight' | 'bars'> {
  colour: number;
  opaque?: boolean;
}

/** Each bar reaches from zero to the top of its part. The tallest come first, to be painted over. */
export function stack(series: readonly Pick<Series, 'values'>[]): Layer[] {
  const topOf = (index: number, day: number, value: number): number =>
    sumOf(series.slice(0, index + 1), ({ values }) => {
      const below = values[day] ?? 0;
      return Math.sign(below) === Math.sign(value) ? below : 0;
    });
  return series
    .map(({ values }, colour) => ({
      values: values.map((value, day) => topOf(colour, day, value)),
      colour,
      bars: true,
      opaque: true,
    }))
    .reverse();
}

export const colourOf = (index: number): string => `--series-${index % COLOURS}`;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });
const dayAndMonth = new Intl.DateTimeFormat('en-US', {
  month: 'short',
  day: 'numeric',
  timeZone: 'UTC',
});
const monthAndYear = new Intl.DateTimeFormat('en-US', {
  month: 'short',
  year: 'numeric',
  timeZone: 'UTC',
});

/** A canvas cannot read custom properties, so these are looked up each time that it is drawn. */
const token =
  (name: string, alpha = '') =>
  (): string =>
    getComputedStyle(document.documentElement).getPropertyValue(name) + alpha;

function valueAxis(label: string, scale: 'left' | 'right'): uPlot.Axis {
  return {
    scale,
    label,
    side: scale === 'left' ? 3 : 1,
    size: MARGINS[scale],
    labelSize: TITLE_SIZE,
    font: FONT,
    labelFont: FONT,
    stroke: token('--text-muted'),
    space: 48,
    ticks: { show: false },
    grid: { show: scale === 'left', stroke: token('--border'), width: 1 },
    values: (_plot, splits) => splits.map((value) => compact.format(value)),
  };
}

function dayAxis(dayCount: number): uPlot.Axis {
  const format = dayCount > 500 ? monthAndYear : dayAndMonth;
  return {
    size: MARGINS.bottom,
    font: FONT,
    stroke: token('--text-muted'),
    ticks: { show: false },
    grid: { show: false },
    splits({ data: [days], width }) {
      const every = Math.ceil(days.length / Math.min(MAX_TICKS, width / TICK_SPACE - 2));
      return Array.from(days).filter((_day, index) => index % every === 0);
    },
    values: (_plot, splits) => splits.map((seconds) => format.format(seconds * SECOND_MS)),
  };
}

export function plotOptions(
  layers: readonly Layer[],
  [left, right]: readonly [string, string?],
  dayCount: number,
): Omit<uPlot.Options, 'width'> {
  const fromZero: uPlot.Scale = {
    range: (_plot, least, most) => [Math.min(0, least) * 1.1, Math.max(1, most) * 1.1],
  };
  return {
    height: HEIGHT,
    padding: [MARGINS.top, right ? 0 : MARGINS.right, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, ...(layers[0]?.opaque && { points: { show: false } }) },
    scales: {
      x: {
        time: false,
        range: (_plot, first, last) => [first - DAY_SECONDS / 2, last + DAY_SECONDS / 2],
      },
      left: fromZero,
      right: fromZero,
    },
    axes: [
      dayAxis(dayCount),
      valueAxis(left, 'left'),
      ...(right ? [valueAxis(right, 'right')] : []),
    ],
    series: [
      {},
      ...layers.map(({ onRight, bars, colour, opaque }): uPlot.Series => ({
        scale: onRight ? 'right' : 'left',
        stroke: token(colourOf(colour)),
        width: bars ? 0 : 2,
        points: { show: !bars && dayCount === 1 },
        ...(bars && {
          fill: token(colourOf(colour), opaque ? '' : '80'),
          paths: uPlot.paths.bars?.({ size: [0.7, 48], radius: opaque ? 0 : 0.12 }),
        }),
      })),
    ],
  };
}
