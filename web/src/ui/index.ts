export { Button, ButtonLink, DownloadLink, IconButton } from './Button';
export { DateInput } from './DateInput';
export { DeleteDialog, Dialog, FormDialog, type ChangeDialogProps } from './Dialog';
export {
  Checkbox,
  Choices,
  Field,
  SearchBox,
  Select,
  TextArea,
  TextInput,
  toggled,
  type Valued,
} from './fields';
export { FileButton } from './FileButton';
export { Badge, Card, Facts, PageHeader, Tabs, Time, useTitle, type Tone } from './layout';
export { Menu, type MenuItem } from './Menu';
export { useSearch } from './search';
export { Empty, ErrorNotice, Loaded, Notice, PagedList, Spinner } from './states';
export { buttonsColumn, Noted, PagedTable, Table, type Column } from './Table';
export { toast, toastError } from './toast';
