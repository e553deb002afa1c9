import type { ReactNode } from 'react';
import type { FieldBinding, FormOptions } from '../app/forms/use-form.ts';
import { TextField } from '../app/ui/fields.tsx';

export function PinField(
  props: FieldBinding<string> & { help?: string; autoFocus?: boolean },
): ReactNode {
  return <TextField {...props} type="password" inputMode="numeric" autoComplete="off" />;
}

export interface NewPin {
  pin: string;
  again: string;
}

export const NO_PIN: NewPin = { pin: '', again: '' };

export function newPinFields(required: boolean): FormOptions<NewPin>['fields'] {
  const check = (pin: string): string | undefined =>
    !required || /^\d{4,12}$/.test(pin) ? undefined : 'Use 4 to 12 digits.';
  return { pin: { label: 'New PIN', check }, again: { label: 'New PIN again' } };
}

export function confirmedPin({ pin, again }: NewPin): string {
  if (pin !== again) throw new Error('The two PINs differ. Type them again.');
  return pin;
}
