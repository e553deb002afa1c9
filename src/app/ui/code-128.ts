import { code128, drawingSVG } from 'bwip-js/browser';
import { fitsCode128 } from '../../domain/packing/codes.ts';

/** A scanner needs this many blank modules on either side. */
const QUIET_ZONE = 10;

export interface Bars {
  /** In modules, the width of the thinnest bar, quiet zones included. */
  width: number;
  /** An SVG path, one unit high. */
  path: string;
}

/** Undefined for a text that no scanner would give back as it is. */
export function barsOf(text: string): Bars | undefined {
  if (!fitsCode128(text)) return undefined;
  const bars: Bars = { width: 0, path: '' };
  return code128<Bars>(
    { bcid: 'code128', text, scale: 1 },
    {
      ...drawingSVG(),
      init: (width) => {
        bars.width = width + 2 * QUIET_ZONE;
      },
      line: (x, _top, _x, _bottom, thickness) => {
        const left = QUIET_ZONE + x - Math.ceil(thickness / 2);
        bars.path += `M${left} 0h${thickness}v1h-${thickness}z`;
      },
      end: () => bars,
    },
  );
}
