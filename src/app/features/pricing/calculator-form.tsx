import type { ReactNode } from 'react';
import {
  CALCULATION_TYPE_NAMES,
  CalculationType,
} from '../../../domain/pricing/calculation-type.ts';
import { formulaProblem, type Rule } from '../../../domain/pricing/pricer.ts';
import { variablesFor } from '../../../domain/pricing/variables.ts';
import type { Calculation } from '../../../domain/wire/calculation.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { useMirrored } from '../../data/use-mirrored.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { useForm, type FormState } from '../../forms/use-form.ts';
import { Checkbox, Select, TextField } from '../../ui/fields.tsx';
import { Card, Columns, Muted } from '../../ui/layout.tsx';
import { useMedia } from '../../ui/use-media.ts';
import { FormulaEditor } from '../formula-editor/formula-editor.tsx';
import { FormulaExample } from './formula-example.tsx';
import { LiveResult } from './live-result.tsx';
import { PriceImpact } from './price-impact.tsx';
import styles from './pricing.module.css';
import type { SavedRules } from './use-pricing-rules.ts';

type Values = Pick<Calculation, 'name' | 'description' | 'formula' | 'type' | 'channels'>;

const BLANK: Values = {
  name: '',
  description: '',
  formula: '',
  type: CalculationType.Base,
  channels: [],
};

/** Here the live result comes straight after the formula, and not under the whole preview. */
const ONE_COLUMN = '(width < 800px)';

const TYPE_OPTIONS = Object.entries(CALCULATION_TYPE_NAMES).map(([value, label]) => ({
  value,
  label,
}));

const TYPE_HELP = {
  [CalculationType.Cost]: "Runs first, from the vendor's cost and your fields.",
  [CalculationType.Base]: 'Runs second, and can read {cost}.',
  [CalculationType.Listing]: 'Runs last, and can read {cost} and {price}.',
};

interface Props {
  /** Without one, the form creates a calculator. */
  saved: Calculation | undefined;
  rules: SavedRules;
  inUse: boolean;
  onSaved: (calculation: Calculation, reprice: Task | undefined) => Promise<void>;
}

export function CalculatorForm({ saved, rules, inUse, onSaved }: Props): ReactNode {
  const { can } = useApp();
  const mirrored = useMirrored();
  const stacked = useMedia(ONE_COLUMN);
  const initial = saved ?? BLANK;
  const form: FormState<Values> = useForm<Values>({
    initial,
    fields: {
      name: { label: 'Name', rules: 'required' },
      description: { label: 'Description' },
      type: { label: 'Sets' },
      formula: {
        label: 'Formula',
        rules: 'required',
        check: (text) => formulaProblem(text, form.values.type),
      },
      channels: { label: 'Default for channels' },
    },
    async onSubmit(_values, changed) {
      const [method, path] = saved
        ? ['PUT', `/api/calculations/${saved.id}`]
        : ['POST', '/api/calculations'];
      const result = await api<{ calculation: Calculation; task?: Task }>(method, path, changed);
      if (result.success) {
        await mirrored(result.calculation);
        await onSaved(result.calculation, result.task);
      }
      return result;
    },
  });

  const { formula, type, channels } = form.values;
  const isReadOnly = saved !== undefined && !can('CalculatorEdit');
  const others = rules.calculations.filter(({ id }) => id !== saved?.id);
  // The name is left out, so that typing it does not start the preview again.
  const draft: Rule = { id: saved?.id ?? 0, name: '', formula, type, channels };
  const reprices =
    channels.join() !== initial.channels.join() ||
    (saved !== undefined && formula !== saved.formula);
  const showsImpact = reprices && formulaProblem(formula, type) === undefined;

  const liveResult = <LiveResult draft={draft} rules={rules} />;

  function chooseType(value: string): void {
    const chosen = Number(value) as CalculationType;
    form.set({ type: chosen, channels: chosen === CalculationType.Listing ? channels : [] });
  }

  return (
    <Columns aside={!stacked && liveResult}>
      <Form form={form}>
        <Card>
          <FieldRow>
            <TextField {...form.field('name')} isReadOnly={isReadOnly} autoFocus={!saved} />
            <Select
              {...form.field('type')}
              value={String(type)}
              onChange={chooseType}
              options={TYPE_OPTIONS}
              help={TYPE_HELP[type]}
              disabled={isReadOnly || (saved && inUse)}
            />
          </FieldRow>
          {isReadOnly ? (
            <TextField {...form.field('formula')} rows={3} isReadOnly />
          ) : (
            <FormulaEditor
              {...form.field('formula')}
              variables={[...variablesFor(type, rules).values()]}
            />
          )}
          <TextField {...form.field('description')} isReadOnly={isReadOnly} />
          {type === CalculationType.Listing && (
            <ChannelChoice
              form={form}
              others={others}
              isDisabled={isReadOnly || !can('PriceEdit')}
            />
          )}
        </Card>
        {!saved && formula === '' && (
          <FormulaExample type={type} onUse={(example) => form.set({ formula: example })} />
        )}
        {stacked && liveResult}
        {showsImpact && <PriceImpact rules={{ ...rules, calculations: [...others, draft] }} />}
        <SaveBar form={form} />
      </Form>
    </Columns>
  );
}

function ChannelChoice({
  form,
  others,
  isDisabled,
}: {
  form: FormState<Values>;
  others: Calculation[];
  isDisabled: boolean;
}): ReactNode {
  const listed = [...useApp().channels.values()].filter(({ hidden }) => !hidden);
  const { label, value: chosen, onChange, error } = form.field('channels');
  if (listed.length === 0) return null;

  function toggle(channelId: number, on: boolean): void {
    onChange(
      listed.map(({ id }) => id).filter((id) => (id === channelId ? on : chosen.includes(id))),
    );
  }
  return (
    <fieldset className={styles.channels}>
      <legend>{label}</legend>
      <Muted>
        {error ??
          'It prices every listing there, except those with a calculator of their own or a price set by hand.'}
      </Muted>
      {listed.map(({ id, internalName }) => {
        const holder = others.find(({ channels }) => channels.includes(id));
        return (
          <Checkbox
            key={id}
            label={internalName}
            help={holder && `In place of ${holder.name}`}
            value={chosen.includes(id)}
            isDisabled={isDisabled}
            onChange={(on) => toggle(id, on)}
          />
        );
      })}
    </fieldset>
  );
}
