/** The pages of a server that has just been installed. */
import { admin } from '../harness/server';
import { onEveryDevice, takePictures } from './camera';

const ADDRESSES = [
  '/start',
  '/',
  '/done',
  '/started',
  '/copied',
  '/audit/requests',
  '/audit/dashboard',
  '/admin/stuck',
  '/admin/processes',
  '/admin/users',
  '/admin/groups',
  '/admin/departments',
  '/admin/substitutes',
  '/admin/service-accounts',
  '/admin/endpoints',
  '/admin/jobs',
  '/admin/messages',
  '/admin/dead-letters',
  '/nowhere',
];

await takePictures(
  onEveryDevice([
    { name: 'empty-sign-in', address: '/' },
    ...ADDRESSES.map((address) => ({
      name: `empty${address.replaceAll('/', '-')}`,
      account: admin,
      address,
    })),
  ]),
);
