import { addDays, type Day } from '../../domain/days.ts';
import { refusal } from '../simulator.ts';

export interface Destination {
  name?: string;
  street: string;
  city: string;
  state: string;
  postalCode: string;
  country: string;
}

export interface Mailpiece {
  to: Destination;
  shipDate: Day;
  ounces: number;
  isFlatRate: boolean;
  insuredCents: number;
  needsSignature: boolean;
  /** The customs form's items, each as a line of text. */
  declared: string[];
}

export interface Price {
  service: string;
  postageCents: number;
  insuranceCents: number;
  signatureCents: number;
  totalCents: number;
  days: number;
  deliveryDate: Day;
}

export interface SoldLabel {
  id: string;
  trackingNumber: string;
  piece: Mailpiece;
  price: Price;
  state: 'unused' | 'mailed' | 'void';
}

/** Invented prices. */
type Tariff = [service: string, baseCents: number, centsPerPound: number, days: number];
const DOMESTIC: Tariff[] = [
  ['usps_media_mail', 390, 70, 8],
  ['usps_ground_advantage', 520, 140, 5],
  ['usps_priority_mail', 800, 240, 3],
  ['usps_priority_mail_express', 2750, 410, 1],
];
const INTERNATIONAL: Tariff[] = [
  ['usps_first_class_mail_international', 1150, 620, 14],
  ['usps_priority_mail_international', 3900, 380, 7],
  ['usps_priority_mail_express_international', 5600, 450, 4],
];
export const SERVICES = [...DOMESTIC, ...INTERNATIONAL].map(([service]) => service);

const MAX_OUNCES = 70 * 16;
const ABBREVIATIONS = { STREET: 'ST', AVENUE: 'AVE', ROAD: 'RD', LANE: 'LN', DRIVE: 'DR' };

export const toCents = (dollars: number): number => Math.round(dollars * 100);

/** The prepaid account and the carrier behind a simulated provider. */
export class PostOffice {
  balanceCents = 25_000;
  /** Added to every price. */
  surchargeCents = 0;
  declinesCard = false;
  readonly labels: SoldLabel[] = [];
  readonly topUpsCents: number[] = [];

  /** A US address needs a real-looking ZIP code, and a house number to be sure of. */
  check(to: Destination): { verdict: 'found' | 'unsure' | 'unknown'; match: Destination } {
    if (to.country !== 'US') return { verdict: 'found', match: to };
    if (!/^(?!00000)\d{5}(-\d{4})?$/.test(to.postalCode)) return { verdict: 'unknown', match: to };
    const street = Object.entries(ABBREVIATIONS).reduce(
      (text, [word, short]) => text.replace(new RegExp(`\\b${word}$`), short),
      to.street.toUpperCase(),
    );
    const match = { ...to, street, city: to.city.toUpperCase() };
    return { verdict: /\d/.test(street) ? 'found' : 'unsure', match };
  }

  prices(piece: Mailpiece): Price[] {
    const { to, isFlatRate } = piece;
    if (piece.ounces > MAX_OUNCES) throw refusal(400, 'A parcel may weigh at most 70 pounds.');
    if (this.check(to).verdict === 'unknown') throw refusal(400, 'The ZIP code is not valid.');
    const pounds = isFlatRate ? 2 : Math.ceil(piece.ounces / 16);
    const insuranceCents = Math.ceil(piece.insuredCents / 10_000) * 125;
    const signatureCents = piece.needsSignature ? 395 : 0;

    return (to.country === 'US' ? DOMESTIC : INTERNATIONAL)
      .filter(([service]) => !isFlatRate || service.includes('priority'))
      .map(([service, baseCents, centsPerPound, days]) => {
        const postageCents = baseCents + centsPerPound * pounds + this.surchargeCents;
        const totalCents = postageCents + insuranceCents + signatureCents;
        const deliveryDate = addDays(piece.shipDate, days);
        return {
          service,
          postageCents,
          insuranceCents,
          signatureCents,
          totalCents,
          days,
          deliveryDate,
        };
      });
  }

  sell(piece: Mailpiece, price: Price): SoldLabel {
    const crossesCustoms = piece.to.country !== 'US' || /^[AFD]PO$/i.test(piece.to.city);
    if (crossesCustoms && piece.declared.length === 0)
      throw refusal(400, 'This destination needs a customs form.');
    if (price.totalCents > this.balanceCents) throw refusal(400, 'Insufficient funds.');
    this.balanceCents -= price.totalCents;

    const id = String(1001 + this.labels.length);
    const trackingNumber = `94000000${id.padStart(14, '0')}`;
    const label: SoldLabel = { id, trackingNumber, piece, price, state: 'unused' };
    this.labels.push(label);
    return label;
  }

  label(id: string): SoldLabel {
    const label = this.labels.find((candidate) => candidate.id === id);
    if (!label) throw refusal(404, 'There is no such label.');
    return label;
  }

  addFunds(cents: number): void {
    if (this.declinesCard) throw refusal(400, 'The payment method was declined.');
    this.balanceCents += cents;
    this.topUpsCents.push(cents);
  }
}
