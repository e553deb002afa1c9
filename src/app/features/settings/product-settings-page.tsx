import type { ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { Checkbox, Switch, TextField } from '../../ui/fields.tsx';
import { Constants } from './constants.tsx';
import { CalculatorFields, ProductFields } from './custom-fields.tsx';
import { SettingsCard, SettingsPage } from './settings-card.tsx';
import { Tags } from './tags.tsx';
import { useMayEdit, useSettingsForm } from './use-settings-form.ts';

export function ProductSettingsPage(): ReactNode {
  const { can } = useApp();
  const mayEdit = useMayEdit();
  return (
    <SettingsPage title="Product Settings">
      {mayEdit('insert_exact_match') && <Catalogue />}
      {mayEdit('constants') && <Constants />}
      {mayEdit('custom_calc_fields') && <CalculatorFields />}
      {mayEdit('custom_product_fields') && <ProductFields />}
      {can('ReportConfig') && <Tags />}
    </SettingsPage>
  );
}

function Catalogue(): ReactNode {
  const mayEdit = useMayEdit();
  const form = useSettingsForm({
    insert_exact_match: 'Link imported listings by SKU',
    enable_bundles: 'Allow packs',
    location_display: 'Location',
    group_sku_pattern: 'Group SKU pattern',
  });
  const location = form.field('location_display');

  return (
    <SettingsCard title="Catalogue" form={form}>
      <Switch
        {...form.field('insert_exact_match')}
        help="A listing whose SKU is exactly a product's is linked without asking."
      />
      {mayEdit('enable_bundles') && (
        <>
          <Switch
            {...form.field('enable_bundles')}
            help="Products that are made of other products, and take their stock from them."
          />
          <Checkbox
            label="Show locations in product lists"
            value={location.value.primary}
            onChange={(primary) => location.onChange({ ...location.value, primary })}
          />
          <Checkbox
            label="Show locations on order lines"
            value={location.value.detail}
            onChange={(detail) => location.onChange({ ...location.value, detail })}
          />
          <TextField
            {...form.field('group_sku_pattern')}
            help="The SKU of a group of variants. {base_sku} stands for what their SKUs have in common."
          />
        </>
      )}
    </SettingsCard>
  );
}
