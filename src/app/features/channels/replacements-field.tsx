import type { ReactNode } from 'react';
import { formatReplacements, parseReplacements } from '../../../domain/listings/replacements.ts';
import { FieldRow } from '../../forms/form.tsx';
import { RowList } from '../../forms/row-list.tsx';
import type { FieldBinding } from '../../forms/use-form.ts';
import { Banner } from '../../ui/banner.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Stack, TwoLines } from '../../ui/layout.tsx';

/** A setting that is a list of texts, each with the text that takes its place. */
export function ReplacementsField({
  label,
  help,
  value,
  onChange,
  error,
}: FieldBinding<string> & { help: string }): ReactNode {
  return (
    <Stack gap={8}>
      <TwoLines second={help}>
        <strong>{label}</strong>
      </TwoLines>
      {error !== undefined && <Banner tone="danger">{error}</Banner>}
      <RowList
        noun="replacement"
        value={parseReplacements(value) ?? []}
        onChange={(rows) => onChange(formatReplacements(rows))}
        blank={() => ({ replace: '', with: '' })}
      >
        {(row, change) => (
          <FieldRow>
            <TextField
              label="Replace"
              maxLength={100}
              value={row.replace}
              onChange={(replace) => change({ replace })}
            />
            <TextField
              label="With"
              maxLength={100}
              placeholder="Nothing"
              value={row.with}
              onChange={(text) => change({ with: text })}
            />
          </FieldRow>
        )}
      </RowList>
    </Stack>
  );
}
