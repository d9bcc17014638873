data_folder = get_option('datadir')

data_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'lab_data')
programs += gnome.compile_schemas(build_by_default: true, depend_files: application_id + '.gschema.xml')

install_data(application_id + '.gschema.xml', install_dir: data_folder / 'glib-2.0/schemas')
install_data(application_id + '.mime.xml', rename: application_id + '.xml', install_dir: data_folder / 'mime/packages')
install_data('icons' / application_id + '.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
install_data('icons' / application_id + '-symbolic.svg', install_dir: data_folder / 'icons/hicolor/symbolic/apps')
install_data('completion/gpss', install_dir: data_folder / 'bash-completion/completions')
install_subdir('examples', install_dir: data_folder / meson.project_name())

desktop_file = i18n.merge_file(
  type: 'desktop',
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: data_folder / 'applications',
)

metainfo_file = i18n.merge_file(
  input: configure_file(
    input: application_id + '.metainfo.xml.in',
    output: application_id + '.metainfo.xml.in',
    configuration: {'SCREENSHOT_URL': get_option('screenshot_url')},
  ),
  output: application_id + '.metainfo.xml',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: data_folder / 'metainfo',
)
programs += [desktop_file, metainfo_file]

# The caches only speed the desktop up, so a system without their tools can still install.
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
