import { WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  ALL_MACRO_RULES,
  SHIPPING_METHOD_MACROS,
  type ShippingMethodMacro,
} from '../../../domain/orders/shipping-method-macros.ts';
import type { ShippingMethodRule as Rule } from '../../../domain/orders/shipping-method.ts';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Inline } from '../../ui/layout.tsx';
import { Choice, SettingsCard } from './settings-card.tsx';
import { ShippingMethodPreview } from './shipping-method-preview.tsx';
import { useSettingsForm } from './use-settings-form.ts';

type Kind = ShippingMethodMacro | 'search' | 'replace';

const KINDS: Record<Kind, string> = {
  weight: 'Remove weights',
  cost: 'Remove prices',
  days: 'Remove delivery times',
  varies_by_destination: 'Remove "varies by destination"',
  html_entities: 'Decode HTML entities',
  usps: 'Shorten USPS names',
  ups: 'Shorten UPS names',
  codes: 'Write codes as words',
  brackets: 'Remove brackets',
  search: 'If it contains a text, rename it',
  replace: 'Replace a text in it',
};

function ruleOf(kind: Kind): Rule {
  const macro = SHIPPING_METHOD_MACROS.find((name) => name === kind);
  if (macro) return { type: 'macro', macro };
  return {
    type: kind === 'search' ? 'search' : 'replace',
    search: '',
    replace: '',
    wrap: '',
    final: false,
  };
}

export function ShippingMethodRules(): ReactNode {
  const form = useSettingsForm({ shipping_method_rules: 'Rules' });
  const { value: rules, onChange } = form.field('shipping_method_rules');
  const missing = ALL_MACRO_RULES.filter(
    ({ macro }) => !rules.some((rule) => rule.type === 'macro' && rule.macro === macro),
  );

  return (
    <SettingsCard
      title="Shipping-method rules"
      about="They tidy a channel's wording for packing slips, from the top down."
      form={form}
    >
      <RowList
        noun="rule"
        value={rules}
        onChange={onChange}
        ordered
        blank={() => ruleOf('replace')}
      >
        {(rule, change, index) => (
          <>
            <Choice
              label="Rule"
              value={rule.type === 'macro' ? rule.macro : rule.type}
              choices={Object.entries(KINDS) as [Kind, string][]}
              onChange={(kind) => onChange(rules.with(index, ruleOf(kind)))}
            />
            {rule.type !== 'macro' && (
              <>
                <FieldRow>
                  <TextField
                    label="Find"
                    help="* is any text, ? any one character."
                    maxLength={200}
                    value={rule.search}
                    error={form.errorAt(`shipping_method_rules.${index}.search`)}
                    onChange={(search) => change({ search })}
                  />
                  <TextField
                    label="Replace with"
                    help="[none] keeps the text."
                    value={rule.replace}
                    maxLength={200}
                    onChange={(replace) => change({ replace })}
                  />
                  <TextField
                    label="Wrap in"
                    help="Such as ** or [] to stand out."
                    value={rule.wrap}
                    maxLength={40}
                    onChange={(wrap) => change({ wrap })}
                  />
                </FieldRow>
                <Checkbox
                  label="Stop here if it matches"
                  value={rule.final}
                  onChange={(final) => change({ final })}
                />
              </>
            )}
          </>
        )}
      </RowList>
      {missing.length > 0 && (
        <Inline>
          <Button icon={WandSparkles} onPress={() => onChange([...missing, ...rules])}>
            Add the ready-made rules
          </Button>
        </Inline>
      )}
      <ShippingMethodPreview rules={rules} />
    </SettingsCard>
  );
}
