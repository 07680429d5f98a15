import { expense, payment, purchase } from './finance';
import { contract, seal } from './legal';
import { hiring, leave, overtime, travel } from './people';

export const TEMPLATES = [
  leave,
  overtime,
  travel,
  hiring,
  expense,
  purchase,
  payment,
  contract,
  seal,
];
