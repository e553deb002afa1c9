import { Link, useParams, useSearch } from '@tanstack/react-router';
import { ChevronLeft, FileQuestion, Pencil, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { fieldsOf, labelFrom, sectionsOf, type Field } from '../../../domain/properties/fields.ts';
import { linesOf, partOf } from '../../../domain/properties/values.ts';
import type { Channel } from '../../../domain/wire/channel.ts';
import type { Product, ProductListing } from '../../../domain/wire/product.ts';
import type {
  Attributes,
  Issue,
  ListingReport,
  PropertySchema,
} from '../../../domain/wire/remote-properties.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { NotDownloaded, NotFound } from '../../shell/dead-ends.tsx';
import { showToast } from '../../state/toasts.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Card, Columns, EmptyState, Facts, Page } from '../../ui/layout.tsx';
import { ListingIssues, NoProperties } from './parts.tsx';
import styles from './remote-properties.module.css';
import { reportPath, requestReport, useSchema } from './use-report.ts';

const ROUTE = '/app/products/$product/listings/$channel/remote-properties';

export function ReportPage(): ReactNode {
  const params = useParams({ from: ROUTE });
  const wanted = useSearch({ from: ROUTE }).listing;
  const { downloaded, channels } = useApp();
  const id = Number(params.product) || 0;
  const found = useMirror((db) => readProducts(db, [id]), [id]);
  const product = found?.get(id);
  const channel = channels.get(Number(params.channel));
  if (!downloaded) return <NotDownloaded what="Products" />;
  if (!product || !channel) return found && <NotFound />;

  const listing = product.listings.find(
    (each) => each.channel === channel.id && each.id === (wanted ?? each.id),
  );
  if (listing && channel.hasProperties)
    return <Reports key={listing.id} product={product} channel={channel} listing={listing} />;
  return (
    <Frame product={product} channel={channel}>
      {listing ? (
        <NoProperties channel={channel} />
      ) : (
        <EmptyState icon={FileQuestion} title={`Not listed on ${channel.internalName}`}>
          Link one of its listings on the product's page.
        </EmptyState>
      )}
    </Frame>
  );
}

interface Placed {
  product: Product;
  channel: Channel;
}

function Frame({
  product,
  channel,
  ...rest
}: Placed & { actions?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Page
      back={
        <Link to="/products/$product" params={{ product: String(product.id) }}>
          <ChevronLeft />
          {product.sku}
        </Link>
      }
      title={`Listing on ${channel.internalName}`}
      subtitle={product.title}
      {...rest}
    />
  );
}

function Reports({ listing, ...placed }: Placed & { listing: ProductListing }): ReactNode {
  const { can, config } = useApp();
  const { channel } = placed;
  const [chosen, setChosen] = useState('');
  const source = useServerData<ListingReport>(reportPath(listing.id) + (chosen && `/${chosen}`));
  const mayRequest = can('ListingReportCreate', 'ListingEdit');

  const actions = (
    <>
      {mayRequest && (
        <ServerButton
          icon={RefreshCw}
          call={() => requestReport(listing.id)}
          onSuccess={() => {
            setChosen('');
            source.reload();
            showToast(`Read from ${channel.internalName}.`);
          }}
        >
          Request fresh report
        </ServerButton>
      )}
      {can('ListingEdit') && (
        <LinkButton
          variant="primary"
          icon={Pencil}
          to="/products/remote-update/{-$channel}/{-$locator}"
          params={{ channel: String(channel.id), locator: listing.locator }}
        >
          Edit properties
        </LinkButton>
      )}
    </>
  );

  return (
    <Frame {...placed} actions={actions}>
      <FromServer source={source}>
        {({ properties, productType, issues = [], pairing, available }) =>
          properties && productType !== undefined ? (
            <Report {...{ channel, listing, productType, properties, issues }}>
              <Select
                label="Read on"
                value={String(pairing)}
                onChange={setChosen}
                options={available.map(({ pairing: each, date }) => ({
                  value: String(each),
                  label: formatDateTime(date, config.timezone),
                }))}
                help={available.length > 1 && 'An earlier report is kept for each change.'}
              />
            </Report>
          ) : (
            <EmptyState icon={FileQuestion} title="No report yet">
              A report holds what {channel.internalName} shows for this listing, and any issues with
              it. {mayRequest ? 'Request one above.' : 'Ask a colleague to request one.'}
            </EmptyState>
          )
        }
      </FromServer>
    </Frame>
  );
}

interface ReportProps {
  channel: Channel;
  listing: ProductListing;
  productType: string;
  properties: Attributes;
  issues: Issue[];
  children: ReactNode;
}

function Report(props: ReportProps): ReactNode {
  const { channel, listing, productType, properties, issues, children } = props;
  return (
    <FromServer source={useSchema(channel, productType)}>
      {(schema) => (
        <>
          <ListingIssues issues={issues} fields={fieldsOf(schema)} />
          <Columns
            aside={
              <Card title="Report">
                {children}
                <Facts
                  items={[
                    ['Listing ID', listing.locator],
                    ['Type or category', schema.title ?? productType],
                    ['Issues', issues.length > 0 ? issues.length : 'None'],
                  ]}
                />
              </Card>
            }
          >
            <Values schema={schema} properties={properties} />
          </Columns>
        </>
      )}
    </FromServer>
  );
}

function Values({
  schema,
  properties,
}: {
  schema: PropertySchema;
  properties: Attributes;
}): ReactNode {
  const known = fieldsOf(schema);
  const unknown = Object.keys(properties).filter((name) => !known.has(name));
  const sections: { title: string; fields: [string, Field?][] }[] = [
    ...sectionsOf(schema),
    { title: 'Not in its schema', fields: unknown.map((name) => [name]) },
  ];

  return sections.map(({ title, fields }) => {
    const rows = fields
      .map(([name, field]) => ({ name, field, lines: linesOf(field, partOf(properties, name)) }))
      .filter(({ lines }) => lines.length > 0);
    return (
      rows.length > 0 && (
        <Card key={title} title={title}>
          <dl className={styles.properties}>
            {rows.map(({ name, field, lines }) => (
              <div key={name}>
                <dt>{field?.label ?? labelFrom(name)}</dt>
                <dd>{lines.join('\n')}</dd>
              </div>
            ))}
          </dl>
        </Card>
      )
    );
  });
}
