// The receive function follows the external ones; the fix moves it after the constructor.
pragma solidity 0.8.39;

contract TipJar {
    address public immutable creator;
    event Tipped(address indexed from, uint256 amount);

    constructor() {
        creator = msg.sender;
    }
    receive() external payable { emit Tipped(msg.sender, msg.value); } //+
    function cashOut() external {
        require(msg.sender == creator, "creator");
        _send(pending());
    }
    receive() external payable { emit Tipped(msg.sender, msg.value); } //-
    function pending() public view returns (uint256) {
        return address(this).balance;
    }

    function _send(uint256 v) private {
        (bool ok, ) = creator.call{value: v}("");
        require(ok, "send");
    }
}
