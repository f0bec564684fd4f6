from kubik.workspace.draft import Draft as Draft  # FORWARD
from kubik.workspace.files import Files as Files  # FORWARD
