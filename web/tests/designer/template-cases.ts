/** Requests for each template, on both sides of its thresholds, and who must then be asked. */

export interface Case {
  variables: object;
  /** The people in turn. Those who are asked at once have a + between them. */
  asked: string;
  computed?: object;
}

/** Stands for an uploaded file. */
export const FILE = '$file';

const days = (start: string, end: string) => ({ start: `2031-03-${start}`, end: `2031-03-${end}` });
const evening = (hour: string) => ({
  begins: '2031-03-03T18:00:00+08:00',
  ends: `2031-03-03T${hour}:00+08:00`,
  reward: 'pay',
  reason: 'Release',
});
const trip = {
  destination: 'Chengdu',
  transport: 'train',
  period: days('03', '05'),
  purpose: 'Fair',
  hotel: 400,
  daily: 100,
};
const position = {
  position: 'Tester',
  terms: 'fullTime',
  neededBy: '2031-03-03',
  duties: 'Tests',
  salary: 25000,
};
const replacement = { ...position, vacancy: 'replacement', leaver: 'Li' };
const claim = (invoice: string, amount: number) => ({
  purpose: 'Fair',
  receipts: FILE,
  lines: [{ day: '2020-03-03', kind: 'hotel', invoice, amount }],
});
const order = (kind: string, price: number) => ({
  purpose: 'New desks',
  kind,
  neededBy: '2031-03-03',
  lines: [{ article: 'A1', quantity: 2, price }],
});
const bill = { purpose: 'Rent', dueOn: '2031-03-03', papers: FILE };
const listed = { ...bill, payeeKind: 'listed', supplier: 'acme' };
const deal = { subject: 'Lease', party: 'Acme', kind: 'lease', terms: 'Monthly', document: FILE };
const paper = { subject: 'Bid', recipient: 'Acme', reason: 'Tender', document: FILE };

export const CASES: Record<string, Case[]> = {
  leave: [
    { variables: { kind: 'annual', period: days('03', '05') }, asked: 'boss' },
    {
      variables: { kind: 'sick', reason: 'Flu', certificate: FILE, period: days('03', '06') },
      asked: 'boss hr',
    },
    {
      variables: { kind: 'personal', reason: 'Move', period: days('03', '17') },
      asked: 'boss hr chief',
    },
  ],
  overtime: [
    { variables: { ...evening('21:30'), breaks: 30 }, asked: 'boss', computed: { hours: 3 } },
    { variables: evening('21:30'), asked: 'boss hr', computed: { hours: 3.5 } },
  ],
  travel: [
    { variables: { ...trip, fares: 8900 }, asked: 'boss', computed: { estimate: 10000 } },
    { variables: { ...trip, fares: 8900.01 }, asked: 'boss chief' },
    { variables: { ...trip, fares: 0, abroad: true }, asked: 'boss chief' },
  ],
  hiring: [
    { variables: replacement, asked: 'boss hr', computed: { yearlyCost: 300000 } },
    { variables: { ...replacement, headcount: 2 }, asked: 'boss hr financeHead chief' },
    { variables: { ...position, vacancy: 'new' }, asked: 'boss hr financeHead chief' },
  ],
  expense: [
    { variables: claim('N1', 5000), asked: 'boss accountant cashier' },
    { variables: claim('N2', 5000.01), asked: 'boss accountant financeHead cashier' },
  ],
  purchase: [
    { variables: order('software', 5000), asked: 'boss it buyer', computed: { total: 10000 } },
    {
      variables: { ...order('supplies', 25001), quotes: FILE, supplier: 'acme' },
      asked: 'boss office financeHead chief buyer',
    },
  ],
  payment: [
    {
      variables: { ...listed, amount: 10000 },
      asked: 'boss accountant cashier',
      computed: { supplierAccount: '6222' },
    },
    {
      variables: { ...bill, amount: 1, payeeKind: 'other', payee: 'Li', bank: 'B', account: '1' },
      asked: 'boss accountant financeHead cashier',
    },
    {
      variables: { ...listed, amount: 100001 },
      asked: 'boss accountant financeHead chief cashier',
    },
  ],
  contract: [
    { variables: { ...deal, amount: 100000 }, asked: 'boss financeHead+legal keeper' },
    {
      variables: { ...deal, amount: 0, guarantee: true },
      asked: 'boss financeHead+legal chief keeper',
    },
  ],
  seal: [
    { variables: { ...paper, stamp: 'finance' }, asked: 'boss financeHead keeper' },
    {
      variables: { ...paper, stamp: 'company', takenOut: true, backOn: '2031-03-03' },
      asked: 'boss legal chief keeper',
    },
  ],
};

/** What the last steps fill in, by their ids. */
export const FILLED: Record<string, object> = {
  pay: { transfer: 'T-1' },
  order: { orderNumber: 'PO-1' },
  sign: { signed: FILE },
};
