import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { fold } from '../../../domain/natural-order.ts';
import { useApp } from '../../data/context.tsx';
import { useTags } from '../../data/use-tags.ts';
import { Banner } from '../../ui/banner.tsx';
import { Checkbox, SearchField } from '../../ui/fields.tsx';
import { Muted } from '../../ui/layout.tsx';
import styles from './products.module.css';

/** Up to this many tags can be read through without a search. */
const FEW = 12;

interface Props {
  value: readonly number[];
  onChange: (ids: number[]) => void;
  error?: string;
}

/** The tag tree with a checkbox for each. */
export function TagPicker({ value, onChange, error }: Props): ReactNode {
  const { can } = useApp();
  const tags = useTags();
  const [search, setSearch] = useState('');

  return (
    <>
      {error && <Banner tone="danger">{error}</Banner>}
      {tags.length > FEW && <SearchField label="Find a tag" value={search} onChange={setSearch} />}
      {tags.length === 0 && <Muted>This account has no tags yet.</Muted>}
      <div className={styles.tagTree} role="group" aria-label="Tags">
        {tags
          .filter(({ name }) => fold(name).includes(fold(search.trim())))
          .map(({ id, name, depth }) => (
            <div key={id} style={{ paddingLeft: Math.min(depth, 6) * 20 }}>
              <Checkbox
                label={name}
                value={value.includes(id)}
                onChange={(on) =>
                  onChange(on ? [...value, id] : value.filter((each) => each !== id))
                }
              />
            </div>
          ))}
      </div>
      {can('ReportConfig') && (
        <Link to="/settings/products" hash="tags">
          Manage tags
        </Link>
      )}
    </>
  );
}
