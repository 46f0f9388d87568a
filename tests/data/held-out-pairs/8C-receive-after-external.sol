// The receive function comes after an external function; the fix moves it up behind the constructor.
pragma solidity 0.8.39;

contract ShelterFund {
    address public immutable shelter;
    event Gift(address indexed donor, uint256 amount);

    constructor(address s) {
        require(s != address(0), "zero shelter");
        shelter = s;
    }

    receive() external payable { //+
        _thank(); //+
    } //+

    function forward() external {
        (bool ok, ) = shelter.call{value: address(this).balance}("");
        require(ok, "forward failed");
    }

    receive() external payable { //-
        _thank(); //-
    } //-

    function _thank() private {
        emit Gift(msg.sender, msg.value);
    }
}
