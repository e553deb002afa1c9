import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { MapPin } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { groupBy, sumOf } from '../../../domain/collections.ts';
import { fold } from '../../../domain/natural-order.ts';
import { insideArea } from '../../../domain/stock/locations.ts';
import type { LocationSummary } from '../../../workers/catalogue/summaries.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useCatalogueSummary } from '../../data/use-catalogue.ts';
import { countOf, formatCount } from '../../format.ts';
import { NotDownloaded, NotPermitted } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { TileLink, Tiles } from '../../ui/item-list.tsx';
import { EmptyState, Muted, Page } from '../../ui/layout.tsx';
import { useScanner } from '../../ui/use-scanner.ts';
import { CountSheet } from './count-sheet.tsx';

const SHOWN = 48;

export function CountPage(): ReactNode {
  const { downloaded, can } = useApp();
  const { area } = useSearch({ from: '/app/products/count' });
  if (!can('ProductView')) return <NotPermitted />;
  if (downloaded && area !== undefined) return <CountSheet key={area} area={area} />;
  return (
    <Page
      title="Stock Count"
      subtitle="Choose a location, or scan its label. Counting works offline."
    >
      {downloaded ? <Locations /> : <NotDownloaded what="Products" />}
    </Page>
  );
}

/** The locations that match what is typed, after the whole area that it names, if it names one. */
function choicesFor(locations: readonly LocationSummary[], typed: string): LocationSummary[] {
  const isInside = insideArea(typed);
  const inside = locations.filter(({ location }) => isInside(location));
  const matching = locations.filter(({ location }) => fold(location).includes(fold(typed)));
  if (inside.length < 2) return matching.length > 0 ? matching : inside;
  const area = { location: typed, products: sumOf(inside, ({ products }) => products) };
  return [area, ...matching.filter(({ location }) => fold(location) !== fold(typed))];
}

function Locations(): ReactNode {
  const navigate = useNavigate();
  const locations = useCatalogueSummary('locations');
  const tallies = useMirror((db) => db.tallies.toArray(), []) ?? [];
  const [typed, setTyped] = useState('');
  const choices = choicesFor(locations ?? [], typed.trim());

  useScanner((code) => {
    const isInside = insideArea(code);
    if (locations?.some(({ location }) => isInside(location)))
      void navigate({ to: '/products/count', search: { area: code.trim() } });
    else setTyped(code);
  });

  if (locations?.length === 0)
    return (
      <EmptyState icon={MapPin} title="No product has a location yet">
        Select products in the{' '}
        <Link to="/products/list/{-$status}" params={{ status: undefined }}>
          product list
        </Link>{' '}
        and choose Set location.
      </EmptyState>
    );

  return (
    <>
      {Array.from(
        groupBy(tallies, ({ area }) => area),
        ([area, own]) => (
          <Banner
            key={area}
            tone="info"
            title={`The count of ${area} is not finished`}
            action={
              <LinkButton to="/products/count" search={{ area }}>
                Go on
              </LinkButton>
            }
          >
            {countOf(own.length, 'product')} counted so far.
          </Banner>
        ),
      )}
      <div>
        <SearchField label="A location, or an area such as A1" value={typed} onChange={setTyped} />
      </div>
      {locations && choices.length === 0 && <Muted>No location matches {typed}.</Muted>}
      <Tiles>
        {choices.slice(0, SHOWN).map(({ location, products }) => (
          <TileLink
            key={location}
            to="/products/count"
            search={{ area: location }}
            icon={MapPin}
            detail={countOf(products, 'product')}
          >
            {location}
          </TileLink>
        ))}
      </Tiles>
      {choices.length > SHOWN && (
        <Muted>And {formatCount(choices.length - SHOWN)} more. Type to find one.</Muted>
      )}
    </>
  );
}
