// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract PluginDirectory {
    address public immutable curator = msg.sender;
    mapping(bytes32 => address) public plugins;

    event Enlisted(bytes32 indexed name, address indexed plugin);

    function enlist(bytes32 name, address plugin) external {
        require(msg.sender == curator, "Not the curator");
        require(plugins[name] == address(0), "Name taken");
        uint256 size;
        assembly {
            size := extcodesize(plugin)
        }
        require(size > 0, "Not a contract");
        plugins[name] = plugin;
        emit Enlisted(name, plugin);
    }
}
