import type { ReactNode } from 'react';
import type { PackagePreset } from '../../../domain/wire/shipping.ts';
import { FieldRow } from '../../forms/form.tsx';
import { TextField } from '../../ui/fields.tsx';

const NAMES = ['Length', 'Width', 'Height'];

/** A box's length, width and height, as typed. */
export type Sides = string[];

export function sidesOf(inches: PackagePreset['inches']): Sides {
  return inches?.map(String) ?? ['', '', ''];
}

export function inchesOf(sides: Sides): PackagePreset['inches'] {
  const [length, width, height] = sides;
  return sides.some(Boolean) ? [Number(length), Number(width), Number(height)] : undefined;
}

interface Props {
  value: Sides;
  onChange: (sides: Sides) => void;
  errorAt: (side: number) => string | undefined;
}

export function SideFields({ value, onChange, errorAt }: Props): ReactNode {
  return (
    <FieldRow>
      {NAMES.map((name, side) => (
        <TextField
          key={name}
          label={`${name} (in)`}
          inputMode="decimal"
          value={value[side]}
          error={errorAt(side)}
          onChange={(text) => onChange(value.with(side, text))}
        />
      ))}
    </FieldRow>
  );
}
