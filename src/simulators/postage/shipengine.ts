import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Clock } from '../../domain/time.ts';
import { ORIGIN } from '../../server/postage/shipengine/provider.ts';
import { randomToken } from '../../server/secrets.ts';
import { SimulatedService } from '../service.ts';
import { jsonOf, parameterIn, refusal } from '../simulator.ts';
import {
  PostOffice,
  SERVICES,
  toCents,
  type Mailpiece,
  type Price,
  type SoldLabel,
} from './post-office.ts';
import { sampleCustomsForm, sampleLabel } from './sample-label.ts';
import * as records from './shipengine-records.ts';

const { CARRIER, usd } = records;

const FINDINGS = {
  found: { status: 'verified', messages: [] },
  unsure: {
    status: 'warning',
    messages: [
      {
        code: 'a1003',
        type: 'warning',
        detail_code: 'multiple_matches',
        message: 'The house number could not be verified.',
      },
    ],
  },
  unknown: {
    status: 'error',
    messages: [
      {
        code: 'a1004',
        type: 'error',
        detail_code: 'minimum_postal_code_verification_failed',
        message: 'The city, state or postal code is not valid.',
      },
    ],
  },
};

const REFUSED_VOIDS = { mailed: 'label_already_used', void: 'label_already_voided' };

/** ShipEngine with one prepaid carrier. Like the real one, it sells as often as it is asked to. */
export class ShipEngineSimulator extends SimulatedService {
  readonly type = 'shipengine';
  readonly settings = { apiKey: `live_${randomToken()}` };
  readonly origins = [ORIGIN];
  readonly office = new PostOffice();

  readonly #clock: Clock;
  readonly #rates = new Map<string, { piece: Mailpiece; price: Price; sold: SoldLabel[] }>();

  constructor(clock: Clock) {
    super();
    this.#clock = clock;
  }

  protected failureBody(_status: number, message: string): object {
    const error = { error_source: 'shipengine', error_type: 'system', error_code: 'unspecified' };
    return { request_id: randomUUID(), errors: [{ ...error, message }] };
  }

  protected addRoutes(http: FastifyInstance): void {
    const { office } = this;
    http.addHook('preHandler', ({ url, headers }, _reply, done) => {
      const isAllowed =
        url.startsWith('/v1/downloads/') || headers['api-key'] === this.settings.apiKey;
      done(isAllowed ? undefined : refusal(401, 'The API key is invalid.'));
    });

    http.get('/v1/carriers', () => this.#carriers());
    http.put(`/v1/carriers/${CARRIER.carrier_id}/add_funds`, (request) => {
      office.addFunds(toCents(records.money.parse(jsonOf(request)).amount));
      return { balance: usd(office.balanceCents) };
    });
    http.post('/v1/addresses/validate', (request) =>
      z
        .array(records.address)
        .parse(jsonOf(request))
        .map((given) => this.#validate(given)),
    );
    http.post('/v1/rates', (request) => this.#rate(jsonOf(request)));
    this.#addLabelRoutes(http);
  }

  #addLabelRoutes(http: FastifyInstance): void {
    const { office } = this;
    http.post('/v1/labels/rates/:id', (request) => {
      const rate = this.#rates.get(parameterIn(request, 'id'));
      if (!rate) throw refusal(404, 'There is no such rate.');
      const label = office.sell(rate.piece, rate.price);
      rate.sold.push(label);
      return labelRecord(label);
    });
    http.get('/v1/labels', ({ query }) => {
      const { rate_id } = z.object({ rate_id: z.string() }).parse(query);
      const labels = (this.#rates.get(rate_id)?.sold ?? []).map(labelRecord);
      const page = { href: `${ORIGIN}/v1/labels?page=1` };
      const links = { first: page, last: page, prev: {}, next: {} };
      return { labels, total: labels.length, page: 1, pages: 1, links };
    });
    http.put('/v1/labels/se-:id/void', (request) => {
      const label = office.label(parameterIn(request, 'id'));
      if (label.state !== 'unused') {
        const reason_code = REFUSED_VOIDS[label.state];
        return { approved: false, message: 'The label has been used or voided.', reason_code };
      }
      label.state = 'void';
      return { approved: true, message: 'The refund has been requested.' };
    });
    for (const [name, draw] of Object.entries({ label: sampleLabel, form: sampleCustomsForm }))
      http.get(`/v1/downloads/:id/${name}.pdf`, async (request, reply) =>
        reply.type('application/pdf').send(await draw(office.label(parameterIn(request, 'id')))),
      );
  }

  #carriers(): object {
    const funded = {
      ...CARRIER,
      requires_funded_amount: true,
      balance: this.office.balanceCents / 100,
      services: SERVICES.map((service_code) => ({ service_code, name: service_code })),
      packages: [
        { package_code: 'package', name: 'Package' },
        { package_code: 'medium_flat_rate_box', name: 'Medium Flat Rate Box' },
      ],
    };
    const billed = { carrier_id: 'se-5000', carrier_code: 'ups', requires_funded_amount: false };
    return { request_id: randomUUID(), errors: [], carriers: [billed, funded] };
  }

  #validate(given: z.output<typeof records.address>): object {
    const { verdict, match } = this.office.check(records.destinationOf(given));
    const matched = { ...given, address_line1: match.street, city_locality: match.city };
    return {
      ...FINDINGS[verdict],
      original_address: given,
      matched_address: verdict === 'unknown' ? null : matched,
    };
  }

  #rate(body: unknown): object {
    const { shipment } = z
      .object({
        rate_options: z.object({ carrier_ids: z.tuple([z.literal(CARRIER.carrier_id)]) }),
        shipment: records.shipment,
      })
      .parse(body);
    const piece = records.pieceOf(shipment);
    const rates = this.office.prices(piece).map((price) => {
      const id = `se-r${this.#rates.size}`;
      this.#rates.set(id, { piece, price, sold: [] });
      return records.rateRecord(id, price);
    });
    return {
      ...records.shipmentRecord(shipment, `se-s${this.#rates.size}`, this.#clock().toISOString()),
      rate_response: { status: 'completed', rates, invalid_rates: [], errors: [] },
    };
  }
}

function labelRecord({ id, state, trackingNumber, piece, price }: SoldLabel): object {
  const download = (name: string): object => ({ href: `${ORIGIN}/v1/downloads/${id}/${name}.pdf` });
  return {
    ...CARRIER,
    label_id: `se-${id}`,
    status: state === 'void' ? 'voided' : 'completed',
    tracking_number: trackingNumber,
    service_code: price.service,
    shipment_cost: usd(price.postageCents + price.signatureCents),
    insurance_cost: usd(price.insuranceCents),
    label_download: download('label'),
    form_download: piece.declared.length > 0 ? download('form') : null,
  };
}
