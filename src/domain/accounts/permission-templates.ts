import { ALL_PERMISSIONS, type Permission } from './permissions.ts';

const PACKER: Permission[] = [
  'ProductView',
  'OrderView',
  'PiiView',
  'ShippingView',
  'ShippingCreate',
];

const BUYER: Permission[] = [
  'ProductView',
  'ProductCreate',
  'ProductEdit',
  'QuantityEdit',
  'CostView',
  'CostEdit',
  'PriceView',
  'VendorView',
  'VendorCreate',
  'VendorEdit',
  'PurchaseView',
  'PurchaseCreate',
  'PurchaseEdit',
  'ReportView',
];

const ACCOUNTANT: Permission[] = [
  'ProductView',
  'CostView',
  'PriceView',
  'VendorView',
  'PurchaseView',
  'OrderView',
  'SummaryValue',
  'ValueView',
  'ChartView',
  'ChartValue',
  'ReportView',
  'ReportFinancial',
];

const NOT_FOR_MANAGERS: Permission[] = ['UserCreate', 'UserEdit', 'UserDelete', 'ChannelDelete'];

export const PERMISSION_TEMPLATES: { name: string; permissions: Permission[] }[] = [
  { name: 'Packer', permissions: PACKER },
  { name: 'Buyer', permissions: BUYER },
  { name: 'Accountant', permissions: ACCOUNTANT },
  {
    name: 'Manager',
    permissions: ALL_PERMISSIONS.filter((permission) => !NOT_FOR_MANAGERS.includes(permission)),
  },
];
