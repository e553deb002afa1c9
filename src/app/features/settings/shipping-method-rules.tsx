import type { ReactNode } from 'react';
import { SHIPPING_METHOD_MACROS } from '../../../domain/orders/shipping-method-macros.ts';
import type { Config } from '../../../domain/wire/config.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Inline, Muted } from '../../ui/layout.tsx';
import { Choice, SettingsCard } from './settings-card.tsx';
import { useSettingsForm } from './use-settings-form.ts';

type Rule = Config['shipping_method_rules'][number];
type Macro = (typeof SHIPPING_METHOD_MACROS)[number];
type Kind = Macro | 'search' | 'replace';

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
  const methods =
    useServerData<{ data: string[] }>('/api/sample-data/shipping-methods').data?.data ?? [];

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
                    help="* stands for any text."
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
                    help="Such as ** to stand out."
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
      {methods.length > 0 && (
        <Inline>
          <Muted>On your orders:</Muted>
          {methods.slice(0, 8).map((method) => (
            <Badge key={method}>{method.slice(0, 40)}</Badge>
          ))}
        </Inline>
      )}
    </SettingsCard>
  );
}
