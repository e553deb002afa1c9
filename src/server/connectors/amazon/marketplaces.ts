export interface Marketplace {
  id: string;
  name: string;
  region: 'na' | 'eu';
  currency: string;
}

export const COUNTRIES = ['US', 'CA', 'MX', 'GB'] as const;

export const MARKETPLACES: Record<(typeof COUNTRIES)[number], Marketplace> = {
  US: { id: 'ATVPDKIKX0DER', name: 'United States', region: 'na', currency: 'USD' },
  CA: { id: 'A2EUQ1WTGCTBG2', name: 'Canada', region: 'na', currency: 'CAD' },
  MX: { id: 'A1AM78C64UM0Y8', name: 'Mexico', region: 'na', currency: 'MXN' },
  GB: { id: 'A1F83G8C2ARO7P', name: 'United Kingdom', region: 'eu', currency: 'GBP' },
};
