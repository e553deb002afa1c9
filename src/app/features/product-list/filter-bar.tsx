import { Check, PencilLine, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { CONDITIONS, DEFAULT_VIEW, type Condition } from '../../../workers/catalogue/view.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useConnectedChannels } from '../../data/use-connected-channels.ts';
import { indentedName, useTags } from '../../data/use-tags.ts';
import { useVendors } from '../../data/use-vendors.ts';
import { Button } from '../../ui/button.tsx';
import { ColumnChooser } from '../../ui/column-chooser.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { PHONE, useMedia } from '../../ui/use-media.ts';
import { useProductColumns } from './columns.tsx';
import { hasFilters, parseProductListSearch } from './list-search.ts';
import styles from './product-list.module.css';
import { SavedViewButton } from './saved-views.tsx';
import { useListSearch } from './use-list-view.ts';

const CONDITION_NAMES: Record<Condition, string> = {
  'push-zero': 'Zero quantity',
  threshold: 'Low quantity',
  errors: 'With errors',
  packs: 'Packs',
};

interface Props {
  editing: boolean;
  onEditingChange: (editing: boolean) => void;
}

export const FilterBar = memo(function FilterBar({ editing, onEditingChange }: Props): ReactNode {
  const [search, change] = useListSearch();
  const [tags, vendors, channels] = [useTags(), useVendors(), useConnectedChannels()];
  const { all, shown, chosen, choose } = useProductColumns();
  const phone = useMedia(PHONE);
  const { q, sort, desc } = search;

  return (
    <div className={styles.bar} role="group" aria-label="Filters">
      <div className={styles.filters}>
        <FilterChip
          label="Show"
          value={search.filter}
          options={CONDITIONS.map((condition) => [condition, CONDITION_NAMES[condition]])}
          onChange={(filter) => void change({ filter })}
        />
        <FilterChip
          label="Tag"
          value={search.tag}
          options={tags.map((tag) => [tag.id, indentedName(tag)])}
          onChange={(tag) => void change({ tag })}
        />
        <FilterChip
          label="Channel"
          value={search.channel ?? (search.notOn && -search.notOn)}
          options={[
            ...channels.map(({ id, internalName }) => [id, internalName] as const),
            ...channels.map(({ id, internalName }) => [-id, `Not on ${internalName}`] as const),
          ]}
          onChange={(id = 0) =>
            void change({ channel: id > 0 ? id : undefined, notOn: id < 0 ? -id : undefined })
          }
        />
        <FilterChip
          label="Vendor"
          value={search.vendor}
          options={vendors.map(({ id, name }) => [id, name])}
          onChange={(vendor) => void change({ vendor })}
        />
        {search.group && (
          <GroupChip id={search.group} onClear={() => void change({ group: undefined })} />
        )}
        {hasFilters(search) && (
          <Button
            variant="quiet"
            icon={X}
            onPress={() => void change(parseProductListSearch({ q, sort, desc }))}
          >
            Clear
          </Button>
        )}
        <SavedViewButton />
      </div>
      {!phone && (
        <>
          {(editing || shown.some(({ edit }) => edit)) && (
            <Button
              variant={editing ? 'primary' : 'secondary'}
              icon={editing ? Check : PencilLine}
              onPress={() => onEditingChange(!editing)}
            >
              {editing ? 'Done' : 'Edit rows'}
            </Button>
          )}
          <ColumnChooser columns={all} chosen={chosen} onChange={choose} />
        </>
      )}
    </div>
  );
});

function GroupChip({ id, onClear }: { id: number; onClear: () => void }): ReactNode {
  const title = useCatalogue({ ...DEFAULT_VIEW, filters: { group: id } }, 0, 1)?.rows[0]?.group
    ?.title;
  return (
    <FilterChip label="Group" value={id} options={title ? [[id, title]] : []} onChange={onClear} />
  );
}
