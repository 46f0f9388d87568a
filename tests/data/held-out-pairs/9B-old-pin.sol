// The contract is pinned to a 0.5 compiler; the fix pins a current one.
pragma solidity 0.5.17; //-
pragma solidity 0.8.39; //+

contract Odometers {
    struct Car { address garage; uint256 km; }
    mapping(bytes17 => Car) public cars;
    string public constant SCHEMA = "0.4.11";
    event Read(bytes17 indexed vin, uint256 km);

    function adopt(bytes17 vin) external {
        require(cars[vin].garage == address(0), "adopted");
        cars[vin].garage = msg.sender;
    }

    function record(bytes17 vin, uint256 km) external {
        Car storage c = cars[vin];
        require(c.garage == msg.sender, "not garage");
        require(km >= c.km, "rollback");
        c.km = km;
        emit Read(vin, km);
    }

    function mileage(bytes17 vin) external view returns (uint256) {
        return cars[vin].km;
    }
}
