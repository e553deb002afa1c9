import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Day } from '../../../domain/days.ts';
import { SECOND_MS } from '../../../domain/time.ts';
import { formatDay } from '../../format.ts';
import styles from './charts.module.css';
import { colourOf, HEIGHT, plotOptions, stack, type Series } from './plot-options.ts';

interface Props {
  label: string;
  days: Day[];
  axes: [left: string, right?: string];
  series: Series[];
  /** For parts of one whole: bars that stand on each other. */
  stacked?: boolean;
}

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** Figures by day. Pointing at a day, touching it or moving to it with the arrow keys shows them. */
export function Chart({ label, days, axes, series, stacked }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const [cursor, setCursor] = useState<{ index: number; x: number; flips: boolean }>();
  const drawn = JSON.stringify({ days, axes, series, stacked });

  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const own = JSON.parse(drawn) as Omit<Props, 'label'>;
    function follow({ cursor: { idx, left = 0 }, over }: uPlot): void {
      const place = { x: over.offsetLeft + left, flips: left > over.clientWidth / 2 };
      setCursor(typeof idx === 'number' ? { index: idx, ...place } : undefined);
    }
    const layers = own.stacked
      ? stack(own.series)
      : own.series.map((each, colour) => ({ ...each, colour }));
    const made = new uPlot(
      {
        ...plotOptions(layers, own.axes, own.days.length),
        width: element.clientWidth,
        hooks: { setCursor: [follow] },
      },
      [own.days.map((day) => Date.parse(day) / SECOND_MS), ...layers.map(({ values }) => values)],
      element,
    );
    plot.current = made;

    const size = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    const theme = new MutationObserver(() => made.redraw(false, true));
    size.observe(element);
    theme.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    return () => {
      size.disconnect();
      theme.disconnect();
      made.destroy();
    };
  }, [drawn]);

  function step({ key }: KeyboardEvent): void {
    const [by, made] = [STEPS[key], plot.current];
    if (!by || !made) return;
    const seconds = made.data[0][cursor ? cursor.index + by : days.length - 1];
    if (seconds !== undefined) made.setCursor({ left: made.valToPos(seconds, 'x'), top: 0 });
  }

  return (
    <div
      className={styles.chart}
      role="figure"
      aria-label={label}
      tabIndex={0}
      onKeyDown={step}
      onBlur={() => setCursor(undefined)}
    >
      <div ref={frame} className={styles.frame} style={{ height: HEIGHT }} />
      <div role="status">
        {cursor && cursor.index < days.length && (
          <div
            className={styles.tooltip}
            data-flips={cursor.flips || undefined}
            style={{ left: cursor.x }}
          >
            <strong>{formatDay(days[cursor.index] ?? null)}</strong>
            <Key series={series} at={cursor.index} />
          </div>
        )}
      </div>
      <div className={styles.legend}>
        <Key series={series} />
      </div>
    </div>
  );
}

function Key({ series, at }: { series: Series[]; at?: number }): ReactNode {
  return series.map(({ label, text }, index) => (
    <div key={index} className={styles.key}>
      <i style={{ background: `var(${colourOf(index)})` }} />
      {label} {at !== undefined && <b>{text(at)}</b>}
    </div>
  ));
}
