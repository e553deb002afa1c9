/** Each permission with its position in the bit mask, 32 bits to a bank. */
export const PERMISSION_IDS = {
  ProductView: 0,
  ProductCreate: 1,
  ProductEdit: 2,
  ProductDelete: 3,
  QuantityEdit: 4,
  CostView: 5,
  CostEdit: 6,
  PriceView: 7,
  PriceEdit: 8,
  ListingCreate: 9,
  ListingEdit: 10,
  ListingDelete: 11,
  VendorView: 12,
  VendorCreate: 13,
  VendorEdit: 14,
  VendorDelete: 15,
  PurchaseView: 16,
  PurchaseCreate: 17,
  PurchaseEdit: 18,
  PurchaseDelete: 19,
  CalculatorView: 20,
  CalculatorCreate: 21,
  CalculatorEdit: 22,
  CalculatorDelete: 23,
  ListingReportView: 24,
  ListingReportCreate: 25,
  OrderView: 32,
  SummaryValue: 33,
  ValueView: 34,
  ShippingView: 35,
  PiiView: 36,
  ShippingCreate: 37,
  ChartView: 64,
  ChartValue: 65,
  ReportView: 66,
  ReportFinancial: 67,
  MetricsCreate: 68,
  MetricsDelete: 69,
  UserCreate: 96,
  UserEdit: 97,
  UserDelete: 98,
  ChannelCreate: 99,
  ChannelConfig: 100,
  ChannelDelete: 101,
  OrderConfig: 102,
  ShippingConfig: 103,
  ProductConfig: 104,
  CalculatorConfig: 105,
  ReportConfig: 112,
} as const;

export type Permission = keyof typeof PERMISSION_IDS;
export type Role = 'owner' | 'user';

export const ALL_PERMISSIONS = Object.keys(PERMISSION_IDS) as readonly Permission[];

export function permissionsOf(role: Role, granted: readonly Permission[]): readonly Permission[] {
  return role === 'owner' ? ALL_PERMISSIONS : granted;
}
