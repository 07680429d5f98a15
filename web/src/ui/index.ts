export { Button, ButtonLink, DownloadLink, IconButton } from './Button';
export { Dialog, FormDialog } from './Dialog';
export {
  Checkbox,
  Choices,
  Field,
  SearchBox,
  Select,
  TextArea,
  TextInput,
  toggled,
} from './fields';
export { Badge, Card, Facts, PageHeader, Tabs, Time, useTitle, type Tone } from './layout';
export { Menu, type MenuItem } from './Menu';
export { Empty, ErrorNotice, Loaded, Notice, PagedList, Spinner } from './states';
export { Table, type Column } from './Table';
export { toast, toastError } from './toast';
