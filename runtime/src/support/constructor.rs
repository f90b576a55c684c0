/// Puts a function where the platform's loader looks for constructors.
#[doc(hidden)]
#[macro_export]
macro_rules! __list_tunable {
    ($listed:expr) => {
        extern "C" fn __add_to_list() {
            static __REGISTRATION: $crate::__private::Registration =
                $crate::__private::Registration::new($listed);
            __REGISTRATION.add();
        }

        #[used]
        #[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
        #[cfg_attr(
            target_vendor = "apple",
            unsafe(link_section = "__DATA,__mod_init_func,mod_init_funcs")
        )]
        #[cfg_attr(
            not(any(windows, target_vendor = "apple")),
            unsafe(link_section = ".init_array")
        )]
        static __CONSTRUCTOR: extern "C" fn() = __add_to_list;
    };
}
